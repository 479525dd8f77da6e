// The page speaks its reader's language, so that its files do not depend on its maker's.
// All but English are machine-made.
"use strict";

const WORDS = {
  en : {
    facts : "Photos: {0} · Tiles: {1} · Click a tile to see its photo",
    search : "Find a photo by name",
    found : "Photos found: {0}",
    nothing : "No photo in this mosaic has that name.",
    once : "Appears once",
    place : "Place {0} of {1}",
    "zoom-in" : "Zoom in",
    "zoom-out" : "Zoom out",
    fit : "Show the whole mosaic",
    closer : "Zoom to this photo",
    previous : "Previous place",
    next : "Next place",
    close : "Close",
    enlarge : "Show the photo large",
    shrink : "Back to the mosaic",
    "open-gallery" : "All photos",
  },
  de : {
    facts : "Fotos: {0} · Kacheln: {1} · Ein Klick auf eine Kachel zeigt ihr Foto",
    search : "Foto nach Namen suchen",
    found : "Gefundene Fotos: {0}",
    nothing : "Kein Foto in diesem Mosaik heißt so.",
    once : "Kommt einmal vor",
    place : "Stelle {0} von {1}",
    "zoom-in" : "Vergrößern",
    "zoom-out" : "Verkleinern",
    fit : "Ganzes Mosaik zeigen",
    closer : "Dieses Foto vergrößern",
    previous : "Vorherige Stelle",
    next : "Nächste Stelle",
    close : "Schließen",
    enlarge : "Foto groß zeigen",
    shrink : "Zurück zum Mosaik",
    "open-gallery" : "Alle Fotos",
  },
  es : {
    facts : "Fotos: {0} · Teselas: {1} · Pulse una tesela para ver su foto",
    search : "Buscar una foto por su nombre",
    found : "Fotos encontradas: {0}",
    nothing : "Ninguna foto de este mosaico se llama así.",
    once : "Aparece una vez",
    place : "Lugar {0} de {1}",
    "zoom-in" : "Acercar",
    "zoom-out" : "Alejar",
    fit : "Mostrar todo el mosaico",
    closer : "Acercarse a esta foto",
    previous : "Lugar anterior",
    next : "Lugar siguiente",
    close : "Cerrar",
    enlarge : "Ver la foto en grande",
    shrink : "Volver al mosaico",
    "open-gallery" : "Todas las fotos",
  },
  fr : {
    facts : "Photos : {0} · Tuiles : {1} · Cliquez sur une tuile pour voir sa photo",
    search : "Chercher une photo par son nom",
    found : "Photos trouvées : {0}",
    nothing : "Aucune photo de cette mosaïque ne porte ce nom.",
    once : "Apparaît une fois",
    place : "Emplacement {0} sur {1}",
    "zoom-in" : "Zoom avant",
    "zoom-out" : "Zoom arrière",
    fit : "Afficher toute la mosaïque",
    closer : "Zoomer sur cette photo",
    previous : "Emplacement précédent",
    next : "Emplacement suivant",
    close : "Fermer",
    enlarge : "Afficher la photo en grand",
    shrink : "Retour à la mosaïque",
    "open-gallery" : "Toutes les photos",
  },
};

const LANGUAGE = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in WORDS) ?? "en";

function say(key, ...numbers) {
  return WORDS[LANGUAGE][key].replace(/\{(\d)\}/g, (_, index) => numbers[index].toLocaleString(LANGUAGE));
}

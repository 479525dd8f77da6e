// The page: the map, the card that shows a photo, the search and the gallery.
"use strict";

const MAX_RESULTS = 30;
const $ = (id) => document.getElementById(id);
const cells = new Cells(MOSAIC);
const pictures = MOSAIC.overview ? new Painter(MOSAIC, cells) : new Pyramid(MOSAIC);
const addressOf = (photo) => MOSAIC.photos?.[photo] ?? `${Pyramid.FOLDER}photo-${photo}.jpg`;
const boundsOf = ({ x, y, width, height }) => L.latLngBounds([-y, x], [-y - height, x + width]);
const whole = boundsOf({ x: 0, y: 0, width: MOSAIC.width, height: MOSAIC.height });
const animate = !matchMedia("(prefers-reduced-motion: reduce)").matches;

let chosen = null; // the cell that the card names
let found = []; // the photos that the search matches

$("unready").remove();
for (const part of document.querySelectorAll("header, main")) part.hidden = false;

const map = L.map("map", {
  crs: L.CRS.Simple,
  attributionControl: false,
  zoomControl: false,
  zoomSnap: 0,
  wheelPxPerZoomLevel: 40,
  fadeAnimation: false,
  zoomAnimation: animate,
  maxBounds: whole.pad(0.5),
});

const spotlight = new Spotlight(map, whole);

function zoomToFit({ width, height }, share) {
  const view = map.getSize();
  return Math.log2(share * Math.max(Math.min(view.x / width, view.y / height), Number.EPSILON));
}

function showWhole(options) {
  map.setView(whole.getCenter(), map.getMinZoom(), options);
}

// From the whole mosaic to four times its own size. A whole mosaic stays whole when the window changes.
function limitZoom() {
  const wasWhole = !(map.getZoom() > map.getMinZoom() + 0.01), least = zoomToFit(MOSAIC, 0.96);
  Object.assign(map.options, { minZoom: least, maxZoom: Math.max(Math.ceil(least) + 1, 2) });
  if (wasWhole) showWhole({ animate: false });
}

function goTo(cell) {
  const zoom = Math.max(Math.min(Math.round(zoomToFit(cell, 0.35)), 1), map.getMinZoom());
  map.flyTo(boundsOf(cell).getCenter(), zoom, { animate, duration: 0.9 });
}

function choose(cell) {
  chosen = cell;
  const photos = cell ? [cell.photo] : found;
  spotlight.show(photos.flatMap((photo) => cells.places[photo]).map((index) => cells.get(index)), cell);
  $("card").hidden = !cell;
  if (!cell) return;
  const places = cells.places[cell.photo];
  $("name").textContent = cells.names[cell.photo];
  $("place").textContent = places.length > 1 ? say("place", places.indexOf(cell.index) + 1, places.length) : say("once");
  $("previous").hidden = $("next").hidden = places.length === 1;
  $("photo").src = addressOf(cell.photo);
}

function visit(cell) {
  $("found").hidden = true;
  showGallery(false);
  choose(cell);
  goTo(cell);
}

function visitNeighbour(step) {
  const places = cells.places[chosen.photo];
  visit(cells.get(places.at((places.indexOf(chosen.index) + step) % places.length)));
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function resultOf(photo) {
  const places = cells.places[photo];
  const thumbnail =
      Object.assign(new Image(), {loading : "lazy", decoding : "async", alt : "", src : addressOf(photo)});
  const uses = places.length > 1 ? `× ${places.length}` : "";
  const button = element("button", thumbnail, element("span", cells.names[photo]), element("small", uses));
  button.addEventListener("click", () => visit(cells.bestPlace(photo)));
  return element("li", button);
}

function showGallery(shown) {
  if (shown && !$("gallery").children.length) {
    const order = new Intl.Collator(LANGUAGE, {numeric : true});
    const photos = [...cells.names.keys() ].sort((a, b) => order.compare(cells.names[a], cells.names[b]));
    for (const photo of photos)
      $("gallery").append(resultOf(photo));
  }
  if (!shown && $("gallery").contains(document.activeElement))
    $("open-gallery").focus();
  $("gallery").hidden = !shown;
  $("open-gallery").ariaExpanded = shown;
}

function showLarge(shown) {
  if (shown)
    $("large").src = addressOf(chosen.photo);
  $("shrink").hidden = !shown;
  $(shown ? "shrink" : "enlarge").focus();
}

function search() {
  const query = $("search").value.trim();
  found = query ? cells.find(query) : [];
  $("found").hidden = !query;
  $("found-count").textContent = found.length ? say("found", found.length) : say("nothing");
  $("results").replaceChildren(...found.slice(0, MAX_RESULTS).map(resultOf));
  choose(null);
}

function dismiss() {
  $("search").value = "";
  search();
}

function moveInResults(event) {
  if (event.isComposing) return; // these keys then choose a word, as in Japanese
  const stops = [$("search"), ...$("results").querySelectorAll("button")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  else if (event.key === "Enter" && event.target === stops[0]) stops[1]?.click();
  else return;
  event.preventDefault();
}

const actions = {
  "zoom-in" : () => map.zoomIn(),
  "zoom-out" : () => map.zoomOut(),
  fit : () => showWhole(),
  closer : () => goTo(chosen),
  previous : () => visitNeighbour(-1),
  next : () => visitNeighbour(1),
  close : dismiss,
  enlarge : () => showLarge(true),
  shrink : () => showLarge(false),
  "open-gallery" : () => showGallery($("gallery").hidden),
};
// Always listeners: a handler such as `onkeydown` cancels its event if it happens to return false.
for (const [id, action] of Object.entries(actions)) {
  Object.assign($(id), { title: say(id), ariaLabel: say(id) });
  $(id).addEventListener("click", action);
}

document.documentElement.lang = LANGUAGE;
$("facts").textContent = say("facts", cells.names.length, cells.count);
Object.assign($("search"), { placeholder: say("search"), ariaLabel: say("search") });
$("search").addEventListener("input", search);
$("search").addEventListener("click", () => ($("found").hidden = !$("search").value.trim()));
$("finder").addEventListener("keydown", moveInResults);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.isComposing)
    return;
  if (!$("shrink").hidden)
    showLarge(false);
  else if (!$("gallery").hidden)
    showGallery(false);
  else
    dismiss();
});

map.on("resize", limitZoom);
map.on("click", ({ latlng }) => {
  const cell = whole.contains(latlng) ? cells.at(latlng.lng, -latlng.lat) : null;
  $("found").hidden = true;
  choose(cell?.index === chosen?.index ? null : cell);
});
limitZoom();
pictures.layer(whole).addTo(map);

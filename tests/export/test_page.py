"""The zoomable page in a real browser: test_page.py MOSAIC [TEST…].

Each photo is one flat colour, so a screenshot says which photo is where.
"""

import itertools
import json
import math
import os
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

from browser import Browser

HOSTILE = [
    "<img src=x onerror=document.title='broken'>.png",
    '"];document.title="broken";[".png',
    "<!--<script>&amp;.png",
    "`${x}` {0} %s.png",
]
NAMES = ["Café am Meer.png", "beach 1.png", "beach 2.png", "日本 🌸.png", *HOSTILE]
COLOURS = dict(zip(NAMES, itertools.product((60, 220), repeat=3), strict=True))
COLUMNS, ROWS, CELL = 12, 8, 16
VIEW = (800, 600)


def write_png(path, rows):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 2, 0, 0, 0)
    pixels = zlib.compress(b"".join(bytes([0, *itertools.chain(*row)]) for row in rows))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b""))


def photo_of(colour):
    """None where photos meet."""
    return next((name for name, own in COLOURS.items() if math.dist(own, colour) < 12), None)


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp(prefix="mosaic-test-"))
        cls.addClassCleanup(shutil.rmtree, cls.folder, ignore_errors=True)
        (cls.folder / "photos").mkdir()
        for name, colour in COLOURS.items():
            write_png(cls.folder / "photos" / name, [[colour] * 64] * 64)
        chance = random.Random(1)
        cls.plan = [chance.choices(NAMES, k=COLUMNS) for _ in range(ROWS)]
        rows = [[COLOURS[name] for name in row for _ in range(CELL)] for row in cls.plan for _ in range(CELL)]
        write_png(cls.folder / "main.png", rows)
        cls.page = cls.generate("squares.html")
        cls.browser = Browser(CHROMIUM, cls.folder)
        cls.addClassCleanup(cls.browser.close)

    @classmethod
    def generate(cls, name, *flags, size=("--width", "1500")):
        command = [MOSAIC, "generate", "main.png", "--library", "photos", "--classic", "--cell-size", str(CELL)]
        subprocess.run([*command, "--quiet", "-o", name, *size, *flags], cwd=cls.folder, check=True)
        return cls.folder / name

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def open(self, page, view=VIEW, density=1, **options):
        self.assertEqual(self.browser.complaints(), [])
        self.browser.resize(*view, density)
        self.browser.open(page, **options)
        self.settle()

    def settle(self):
        self.browser.wait_for(
            "document.querySelector('.square') && !document.querySelector('.square:not(.leaflet-tile-loaded)')"
        )

    def text(self, selector):
        """What the user can read there, or None."""
        element = f"document.querySelector({json.dumps(selector)})"
        return self.browser.evaluate(f"{element}.checkVisibility() ? {element}.textContent : null")

    def box_of(self, selector):
        return self.browser.evaluate(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")

    def middle_of(self, selector):
        box = self.box_of(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click_on(self, selector):
        self.browser.click(*self.middle_of(selector))

    def search(self, query):
        self.browser.press("Escape")
        self.click_on("#search")
        self.browser.type(query)
        return self.results()

    def results(self):
        return self.browser.evaluate("[...document.querySelectorAll('#results span')].map((name) => name.textContent)")

    def photo_in_the_middle(self):
        self.settle()
        return photo_of(self.browser.colours_at([self.middle_of("#map")])[0])

    def assert_clicks_name_what_shows(self):
        chance = random.Random(2)
        x, y = map(int, self.middle_of("#map"))
        points = [(x + chance.randint(-200, 200), y + chance.randint(-200, 200)) for _ in range(16)]
        around = [(x + across, y + down) for x, y in points for across in (-2, 2) for down in (-2, 2)]
        photos = [photo_of(colour) for colour in self.browser.colours_at(around)]
        shown = {point: set(photos[4 * i : 4 * i + 4]) for i, point in enumerate(points)}
        clear = {point: names.pop() for point, names in shown.items() if len(names) == 1 and None not in names}
        self.assertGreater(len(clear), 5)
        for point, name in clear.items():
            self.browser.click(*point)
            self.assertEqual(self.text("#name"), name, point)
            self.browser.press("Escape")

    def test_it_opens_on_the_whole_mosaic(self):
        for view in (VIEW, (360, 640)):
            self.open(self.page, view)
            x, y = self.middle_of("#map")
            side = 0.96 * view[0] / COLUMNS
            expected = {
                (x + (col + 0.5 - COLUMNS / 2) * side, y + (row + 0.5 - ROWS / 2) * side): self.plan[row][col]
                for row in range(ROWS)
                for col in range(COLUMNS)
                if row > 3 or col > 2  # the zoom buttons may cover that corner
            }
            shown = map(photo_of, self.browser.colours_at(list(expected)))
            self.assertEqual(dict(zip(expected, shown, strict=True)), expected)
        self.assertIn(f"Photos: 8 · Tiles: {COLUMNS * ROWS}", self.text("#facts"))

    def test_a_click_names_the_photo_at_any_zoom_and_density(self):
        for density in (1, 2):
            self.open(self.page, density=density)
            self.assert_clicks_name_what_shows()
            self.click_on("#zoom-in")
            self.settle()
            self.assert_clicks_name_what_shows()

    def test_a_click_names_the_photo_with_shapes_steps_crops_and_transparency(self):
        for page in (
            self.generate("steps.html", "--shape", "hexagon", "--size-steps", "1", "--split", "1.2"),
            self.generate("cropped.html", "--shape", "puzzle", size=("--print", "8x8cm")),
            self.generate("clear.html", "--gap", "5", "--background", "transparent"),
            self.generate("bordered.html", "--border", "5mm", "--caption", "Summer", "--single-file"),
        ):
            self.open(page)
            self.assert_clicks_name_what_shows()

    def test_a_search_ignores_case_accents_and_order(self):
        self.open(self.page)
        self.assertEqual(self.search("BEACH"), ["beach 1.png", "beach 2.png"])
        self.assertEqual(self.search("meer cafe"), ["Café am Meer.png"])
        self.assertEqual(self.search("🌸"), ["日本 🌸.png"])
        self.assertEqual(self.search(".*"), [])
        self.assertEqual(self.text("#found-count"), "No photo in this mosaic has that name.")

    def test_the_keyboard_alone_finds_a_photo(self):
        self.open(self.page)
        self.browser.press("Tab")
        self.browser.type("bechx")
        for key in ("Backspace", "ArrowLeft", "ArrowLeft", "a"):
            self.browser.press(key)
        self.assertEqual(self.results(), ["beach 1.png", "beach 2.png"])
        for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Tab", "Enter"):
            self.browser.press(key)
        self.assertEqual(self.text("#name"), "beach 2.png")
        self.assertEqual(self.photo_in_the_middle(), "beach 2.png")

    def test_enter_that_ends_a_composed_word_goes_nowhere(self):
        self.open(self.page)
        self.click_on("#search")
        self.browser.compose("日本")
        self.assertEqual(self.results(), ["日本 🌸.png"])
        self.browser.press("Enter")
        self.assertIsNone(self.text("#name"))

    def test_the_cross_in_the_search_box_clears_it(self):
        self.open(self.page)
        self.assertEqual(len(self.search("beach")), 2)
        box = self.box_of("#search")
        self.browser.click(box["right"] - 24, box["y"] + box["height"] / 2)
        self.assertEqual(self.browser.evaluate("document.querySelector('#search').value"), "")
        self.assertIsNone(self.text("#found"))

    def test_the_wheel_zooms_and_a_drag_moves_without_naming_a_photo(self):
        self.open(self.page)
        x, y = self.middle_of("#map")
        whole = self.browser.evaluate("map.getZoom()")
        self.browser.scroll(x, y, -120)
        self.browser.wait_for(f"map.getZoom() > {whole} + 0.5")
        before = self.browser.evaluate("map.getCenter().lng")
        self.browser.drag((x, y), (x - 40, y), (x - 80, y))
        self.assertGreater(self.browser.evaluate("map.getCenter().lng"), before + 20)
        self.assertIsNone(self.text("#name"))

    def test_a_search_leads_to_each_place_of_the_photo(self):
        name = "beach 2.png"
        uses = sum(row.count(name) for row in self.plan)
        self.open(self.page)
        self.search(name)
        self.browser.press("Enter")
        places = set()
        for _ in range(uses):
            self.assertEqual(self.photo_in_the_middle(), name)
            places.add(self.text("#place"))
            self.click_on("#next")
        self.assertEqual(places, {f"Place {i + 1} of {uses}" for i in range(uses)})

    def test_names_stay_text(self):
        title = "<b>{folder} #1 ?&amp; \"50%\" 'é'"
        self.open(self.generate(title + ".html"))
        for name in HOSTILE:
            self.assertEqual(self.search(name), [name])
            self.click_on("#results button")
            self.assertEqual(self.text("#name"), name)
            self.assertEqual(self.photo_in_the_middle(), name)
        self.assertEqual(self.text("h1"), title)
        self.assertEqual(self.browser.evaluate("document.title"), title)

    def test_a_page_in_one_file_needs_nothing_else_and_keeps_names_as_text(self):
        alone = self.folder / "alone"
        alone.mkdir()
        self.generate("alone/{parts} {title}.html", "--single-file", size=())
        (page,) = alone.iterdir()
        self.open(page, (360, 640), density=2)
        for name in HOSTILE:
            self.assertEqual(self.search(name), [name])
            self.click_on("#results button")
            self.assertEqual(self.text("#name"), name)
            self.assertEqual(self.photo_in_the_middle(), name)
        self.assertEqual(self.text("h1"), "{parts} {title}")

    def test_the_gallery_leads_to_a_photo_which_shows_in_its_own_colours(self):
        for flags in (("--single-file",), ()):
            self.open(self.generate("grey.html", "--tone", "grey", *flags, size=()))
            self.click_on("#open-gallery")
            self.assertEqual(self.browser.evaluate("document.querySelectorAll('#gallery li').length"), len(NAMES))
            name = self.text("#gallery li:last-child span")
            self.click_on("#gallery li:last-child button")
            self.settle()
            self.assertIsNone(self.text("#gallery"))
            self.assertEqual(self.text("#name"), name)
            cell, photo = self.browser.colours_at([self.middle_of("#map"), self.middle_of("#photo")])
            self.assertLess(max(cell) - min(cell), 4)
            self.assertEqual(photo_of(photo), name)
            self.click_on("#enlarge")
            self.browser.wait_for("document.querySelector('#large').complete")
            self.assertEqual(self.photo_in_the_middle(), name)
            self.browser.press("Escape")
            self.assertEqual(self.text("#name"), name)

    def test_a_photo_shows_whole_but_never_what_was_cropped_away_by_hand(self):
        (self.folder / "halves").mkdir()
        write_png(self.folder / "halves" / "pair.png", [[(250, 0, 0)] * 64 + [(0, 0, 250)] * 64] * 64)
        for single, crop in itertools.product(((), ("--single-file",)), ((), ("--crop-photo", "pair.png=64,0,64"))):
            self.open(self.generate("pair.html", "-l", "halves", "--use-all", *single, *crop, size=()))
            self.search("pair")
            self.browser.press("Enter")
            self.browser.wait_for("document.querySelector('#photo').naturalWidth")
            self.assertEqual(
                self.browser.evaluate("document.querySelector('#photo').naturalWidth"), 64 if crop else 128
            )
            x, y = self.middle_of("#photo")
            ((red, _, blue),) = self.browser.colours_at([(x - 40, y)])
            self.assertEqual(blue > red, bool(crop))

    def test_a_name_may_hold_any_bytes(self):
        (self.folder / "odd").mkdir()
        write_png(self.folder / "odd" / os.fsdecode(b"caf\xe9\n\xe2\x80\xa8.png"), [[(140, 140, 140)] * 64] * 64)
        self.open(self.generate("odd.html", "--library", "odd", "--use-all"))
        self.assertEqual(len(self.search("caf")), 2)

    def test_a_page_of_version_1_0_is_replaced_unless_it_was_changed(self):
        shutil.unpack_archive(Path(__file__).with_name("page-1.0.0.tar.gz"), self.folder)
        style = self.folder / "first_files" / "viewer.css"
        original = style.read_bytes()
        style.write_bytes(original + b"h1 { color: red; }")
        self.assertRaises(subprocess.CalledProcessError, self.generate, "first.html")
        self.assertIn(b"color: red", style.read_bytes())
        style.write_bytes(original)
        self.open(self.generate("first.html"))
        self.assertEqual(self.search("cafe"), ["Café am Meer.png"])

    def test_it_can_move_and_tells_nothing_of_where_it_was_made(self):
        self.generate("moved.html")
        elsewhere = self.folder / "else where"
        elsewhere.mkdir()
        for name in ("moved.html", "moved_files"):
            (self.folder / name).rename(elsewhere / name)
        self.open(elsewhere / "moved.html", language="de-CH")
        self.assertIn("Kacheln", self.text("#facts"))
        for file in filter(Path.is_file, elsewhere.rglob("*")):
            self.assertNotIn(self.folder.name.encode(), file.read_bytes(), file)


if __name__ == "__main__":
    MOSAIC = Path(sys.argv.pop(1)).resolve()
    CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
    if not CHROMIUM:
        print("Skipped: Chromium is not installed.")
        sys.exit(77)
    unittest.main(verbosity=2)

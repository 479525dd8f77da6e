"""Composing, printing and sharing, as other programs see the files: test_print.py MOSAIC [TEST…]."""

import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from test_page import write_png

TOOLS = ["vips", "qpdf", "pdftotext", "pdftoppm", "pdfinfo", "exiftool", "ffmpeg", "ffprobe"]
PROFILES = Path("/usr/share/color/icc/ghostscript")
CMYK, ADOBE_RGB = PROFILES / "default_cmyk.icc", PROFILES / "a98.icc"
COLOURS = {f"photo {i}.png": colour for i, colour in enumerate(itertools.product((70, 190), repeat=3))}
BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, YELLOW, WHITE = COLOURS.values()
QUARTERS = [[RED, GREEN], [BLUE, YELLOW]]
GENERATE = ["generate", "main.png", "-l", "photos", "--classic", "--columns", "12"]


class Picture:
    def __init__(self, path):
        kind, size, _, self.pixels = re.sub(rb"\n#[^\n]*", b"", Path(path).read_bytes(), count=1).split(b"\n", 3)
        assert kind == b"P6"
        self.width, self.height = self.size = tuple(map(int, size.split()))

    def at(self, x, y):
        start = 3 * (int(y) * self.width + int(x))
        return tuple(self.pixels[start : start + 3])

    def quarters(self):
        return [[self.at(x * self.width, y * self.height) for x in (0.25, 0.75)] for y in (0.25, 0.75)]

    def colours(self, top=0):
        return {self.at(x, y) for x in range(self.width) for y in range(top, self.height)}


def tool(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def read(path):
    tool("vips", "copy", path, "read.ppm[strip]")
    return Picture("read.ppm")


def facts(path):
    return json.loads(tool("exiftool", "-json", path))[0]


def mosaic(*arguments, status=0, **environment):
    run = subprocess.run([MOSAIC, *map(str, arguments)], capture_output=True, text=True, env=os.environ | environment)
    assert run.returncode == status, run.stderr
    return run.stderr


class PrintTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.mkdtemp(prefix="mosaic-test-")
        cls.addClassCleanup(shutil.rmtree, folder, ignore_errors=True)
        os.chdir(folder)
        Path("photos").mkdir()
        for name, colour in COLOURS.items():
            write_png(Path("photos", name), [[colour] * 64] * 64)
        write_png(Path("main.png"), [[QUARTERS[y // 60][x // 90] for x in range(180)] for y in range(120)])

    def assert_near(self, colours, expected, levels):
        pairs = zip(
            itertools.chain(*itertools.chain(*colours)), itertools.chain(*itertools.chain(*expected)), strict=True
        )
        self.assertLessEqual(max(abs(a - b) for a, b in pairs), levels, (colours, expected))

    def test_a_frame_a_turn_and_light_change_what_is_matched(self):
        mosaic(*GENERATE, "--frame", "90,60,90,60", "-o", "framed.png")
        self.assertEqual((read("framed.png").size, read("framed.png").colours()), ((90, 60), {YELLOW}))
        mosaic(*GENERATE, "--turn", "90", "-o", "turned.png")
        self.assertEqual(read("turned.png").size, (120, 180))
        self.assertEqual(read("turned.png").quarters(), [[BLUE, RED], [YELLOW, GREEN]])
        mosaic(*GENERATE, "--turn", "-10", "--overlay", "100", "-o", "straight.png")
        straight = read("straight.png")
        self.assertEqual([straight.at(0, 65), straight.at(179, 55), straight.at(0, 0)], [RED, YELLOW, RED])
        mosaic(*GENERATE, "--brighten", "100", "--overlay", "100", "-o", "light.png")
        self.assertEqual(read("light.png").at(0, 0), (229, 136, 136))

    def test_a_tone_reaches_every_photo_but_not_the_background(self):
        mosaic(*GENERATE, "--relight", "50", "--tone", "grey", "-o", "grey.png", "--project", "grey.mosaic")
        self.assertTrue(all(red == green == blue for red, green, blue in read("grey.png").colours()))
        mosaic("render", "grey.mosaic", "--tone", "sepia", "--border", "1mm", "--background", "#00f", "-o", "sepia.png")
        sepia = read("sepia.png")
        self.assertEqual(sepia.at(0, 0), (0, 0, 255))
        self.assertTrue(all(red > green > blue for red, green, blue in sepia.colours() - {(0, 0, 255)}))

    def test_matching_follows_the_tone(self):
        write_png(Path("light-grey.png"), [[(174, 174, 174)] * 24] * 24)
        mosaic("generate", "light-grey.png", *GENERATE[2:], "--tone", "grey", "--map", "grey.tsv")
        self.assertIn("photo 3.png", Path("grey.tsv").read_text())  # cyan is as light, though white looks closer

    def test_a_border_and_a_caption_lie_inside_the_size(self):
        size = ["--print", "6x4in", "--dpi", "100", "--border", "0.5in"]
        mosaic(*GENERATE, *size, "-o", "border.png")
        border = read("border.png")
        self.assertEqual(border.size, (600, 400))
        self.assertEqual([border.at(49, 50), border.at(50, 50), border.at(549, 349)], [(255,) * 3, RED, YELLOW])
        self.assertEqual(border.colours(top=350), {(255,) * 3})
        mosaic(*GENERATE, *size, "--caption", "<i>Zoë & Tom", "-o", "caption.png", "--project", "caption.mosaic")
        self.assertEqual(read("caption.png").size, (600, 400))
        self.assertIn((32,) * 3, read("caption.png").colours(top=350))
        mosaic("render", "caption.mosaic", "--threads", "1", "-o", "again.png")
        self.assertEqual(Path("again.png").read_bytes(), Path("caption.png").read_bytes())
        mosaic(*GENERATE, "--width", "500", "--border", "2mm", "-o", "wide.png")
        self.assertEqual(read("wide.png").width, 500)

    def test_letters_need_no_main_picture(self):
        flags = ["-l", "photos", "--columns", "20", "--print", "300x300px"]
        mosaic("generate", "--text", "O", *flags, "-o", "o.png", "--project", "o.mosaic")
        letter = read("o.png")
        self.assertEqual([letter.size, letter.at(150, 150), letter.at(5, 5)], [(300, 300), (255,) * 3, (255,) * 3])
        self.assertIn(letter.at(50, 150), COLOURS.values())
        mosaic("render", "o.mosaic", "-o", "o-again.png")
        self.assertEqual(Path("o-again.png").read_bytes(), Path("o.png").read_bytes())
        self.assertIn("font", mosaic("render", "o.mosaic", "--font", "DejaVu Serif", "-o", "no.png", status=1))

    def test_the_default_frame_keeps_the_faces(self):
        couple = Path(os.environ.get("MOSAIC_TEST_DATA", "/nowhere"), "photos/portraits/couple.jpg")
        if not couple.exists():
            print("Skipped: the frame round faces needs MOSAIC_TEST_DATA.")
            return
        tool("vips", "embed", couple, "aside.png", "0", "0", "5000", "1600")
        for style in ("album", "texture"):
            flags = ["--columns", "6", "--print", "60x90cm", "--style", style, "--project", f"{style}.mosaic"]
            mosaic("generate", "aside.png", "-l", "photos", *flags)
        album, texture = (json.loads(Path(f"{style}.mosaic").read_text())["plan"] for style in ("album", "texture"))
        self.assertEqual(texture["crop"], "1966 0 1067 1600")
        left, _, width, _ = map(int, album["crop"].split())
        self.assertEqual(len(album["faces"]), 2)
        for x, _, across, _ in (map(int, face.split()) for face in album["faces"]):
            self.assertTrue(left <= x and x + across <= left + width)

    def test_a_profile_is_embedded_and_keeps_the_colours(self):
        for profile, levels in ((ADOBE_RGB, 4), (CMYK, 32)):
            mosaic(
                *GENERATE, "--profile", profile, "-o", "shop.tif", "-o", "shop.jpg", "-o", "shop.pdf", "-o", "web.png"
            )
            for name in ("shop.tif", "shop.jpg"):
                self.assertEqual(facts(name)["ProfileDescription"], facts(profile)["ProfileDescription"])
                tool("vips", "icc_transform", name, "back.png", "srgb", "--embedded", "--black-point-compensation")
                self.assert_near(read("back.png").quarters(), QUARTERS, levels)
            tool("qpdf", "--check", "shop.pdf")
            self.assertIn(profile.read_bytes(), Path("shop.pdf").read_bytes())
            tool("pdftoppm", "-singlefile", "shop.pdf", "page")
            self.assert_near(Picture("page.ppm").quarters(), QUARTERS, levels)
            self.assertEqual(read("web.png").quarters(), QUARTERS)

    def test_pictures_take_a_bleed_and_a_quality(self):
        size = ["--print", "6x4in", "--dpi", "100"]
        mosaic(*GENERATE, *size, "--bleed", "0.1in", "--quality", "40", "-o", "bled.jpg", "-o", "bled.tif")
        self.assertEqual({read("bled.jpg").size, read("bled.tif").size}, {(620, 420)})
        self.assertEqual([read("bled.tif").at(0, 0), read("bled.tif").at(619, 419)], [RED, YELLOW])
        self.assertEqual(tool("exiftool", "-s3", "-JPEGQualityEstimate", "bled.jpg").strip(), "40")

    def test_a_border_runs_on_into_the_bleed(self):
        mosaic(*GENERATE, "--print", "6x4in", "--dpi", "100", "--bleed", "0.2in", "--border", "1mm", "-o", "edged.tif")
        edged = read("edged.tif")
        self.assertEqual({edged.at(x, y) for x in (0, 639) for y in (0, 439)}, {edged.at(21, 21)})
        self.assertNotEqual(edged.at(30, 30), edged.at(21, 21))

    def test_a_test_sheet_shows_the_focus_at_true_size(self):
        flags = ["--print", "90x60cm", "--dpi", "50", "--focus", "80,50,20,20", "--page-size", "letter"]
        mosaic(*GENERATE, *flags, "--gap", "20", "--background", "black", "--test-sheet", "try.pdf")
        tool("qpdf", "--check", "try.pdf")
        self.assertRegex(tool("pdfinfo", "try.pdf"), r"Pages: +1\n(.*\n)*Page size: +792 x 612")
        tool("pdftoppm", "-singlefile", "-r", "25.4", "try.pdf", "page")  # a pixel to a millimetre
        page = Picture("page.ppm")
        row = "".join("#" if page.at(x, 70)[0] > 150 else " " for x in range(16, 140))
        self.assertAlmostEqual(max(map(len, row.split())), 0.8 * 900 / 12, delta=2)
        self.assert_near([[page.at(x, y) for x in (100, 180)] for y in (70, 150)], QUARTERS, 6)

    def test_an_index_says_where_each_photo_is(self):
        mosaic(*GENERATE, "--pin", "11,7=photo 0.png", "--index", "index.pdf")
        tool("qpdf", "--check", "index.pdf")
        listed = re.findall(r"(photo \d.png)\s+([A-Z]\d.*)", tool("pdftotext", "-raw", "-f", "2", "index.pdf", "-"))
        expected = {0: "B2", 1: "A2", 2: "B1", 4: "A1", 6: "B2"}
        self.assertEqual(listed, [(f"photo {photo}.png", square) for photo, square in expected.items()])

    def test_a_video_glides_from_a_photo_to_the_whole(self):
        flags = ["--video-shape", "square", "--video-seconds", "1", "--video-photo", "photo 1.png"]
        mosaic(*GENERATE, *flags, "-o", "glide.mp4")
        (stream,) = json.loads(tool("ffprobe", "-of", "json", "-show_streams", "glide.mp4"))["streams"]
        found = [stream[key] for key in ("codec_name", "pix_fmt", "width", "height", "nb_frames")]
        self.assertEqual(found, ["h264", "yuv420p", 1080, 1080, "30"])
        tool("ffmpeg", "-y", "-i", "glide.mp4", "-vf", "scale=108:108", "frame-%d.ppm")
        self.assert_near(Picture("frame-1.ppm").quarters(), [[BLUE] * 2] * 2, 5)
        self.assert_near(Picture("frame-30.ppm").quarters(), QUARTERS, 5)

    def test_bad_values_are_refused_before_anything_is_written(self):
        Path("notes.icc").write_text("not a profile")
        for status, words, *flags in (
            (1, "notes.icc", "--profile", "notes.icc", "-o", "no.tif"),
            (1, "gone.icc", "--profile", "gone.icc"),
            (1, "RGB or CMYK", "--profile", PROFILES / "sgray.icc", "-o", "no.tif"),
            (2, "transparent", "--profile", CMYK, "--background", "transparent", "-o", "no.tif"),
            (2, ".jpg, .tif, .pdf", "--profile", CMYK),
            (2, "180 × 120", "--frame", "100,0,100,100"),
            (2, "X,Y,W,H", "--frame", "1,2,3"),
            (1, "Unheard Of", "--text", "50", "--font", "Unheard Of"),
            (1, "Unheard Of", "--caption", "50", "--font", "Unheard Of"),
            (2, "nothing to draw", "--text", " "),
            (2, "no room", "--print", "A4", "--border", "11cm"),
            (2, ".html", "--single-file"),
            (2, ".pdf", "--index", "no.jpg"),
            (1, "nobody.png", "--video-photo", "nobody.png", "-o", "no.mp4"),
        ):
            with self.subTest(flags):
                first = [] if words == "gone.icc" else ["-o", "no.png"]
                self.assertIn(words, mosaic(*GENERATE, *first, *flags, "--project", "no.mosaic", status=status))
        self.assertIn("ffmpeg", mosaic(*GENERATE, "-o", "no.png", "-o", "no.mp4", status=1, PATH="/nowhere"))
        self.assertEqual(list(Path().glob("no.*")), [])

    def test_a_failing_encoder_leaves_no_file(self):
        broken = Path("broken/ffmpeg").absolute()
        broken.parent.mkdir()
        broken.write_text('#!/bin/sh\n[ "$2" = -encoders ] && echo " libx264 " && exit\necho "No space" >&2\nexit 1\n')
        broken.chmod(0o755)
        self.assertIn("No space", mosaic(*GENERATE, "-o", "half.mp4", status=1, PATH=str(broken.parent)))
        self.assertFalse(Path("half.mp4").exists())


if __name__ == "__main__":
    MOSAIC = Path(sys.argv.pop(1)).resolve()
    missing = [name for name in TOOLS if not shutil.which(name)] + ([] if CMYK.exists() else [str(CMYK)])
    if missing:
        print(f"Skipped: these are not installed: {', '.join(missing)}.")
        sys.exit(77)
    unittest.main(verbosity=2)

"""scripts/fetch-model, against a server on loopback. Every run names that server, so none leaves this machine."""

import os
import socket
import subprocess
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
NAME = "yunet_n_320_320.onnx"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests += 1
        self.send_response(server.status)
        self.send_header("Content-Length", str(len(server.body) + server.withheld))
        self.end_headers()
        self.wfile.write(server.body)

    def log_message(self, *arguments):
        pass


class FetchModel(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = self.home / ".local/share/mosaic/models"
        self.server = self.enterContext(HTTPServer(("127.0.0.1", 0), Handler))
        self.port = self.server.server_port
        self.serve(b"")
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()
        self.addCleanup(self.server.shutdown)

    def serve(self, body, status=200, withheld=0):
        vars(self.server).update(body=body, status=status, withheld=withheld, requests=0)

    def model(self):
        folder = os.environ.get("MOSAIC_MODELS")
        if not folder or not Path(folder, NAME).exists():
            self.skipTest("MOSAIC_MODELS does not name a folder with the face model.")
        return Path(folder, NAME).read_bytes()

    def fetch(self, *arguments, status=0, **variables):
        variables |= {"PATH": os.environ["PATH"], "HOME": self.home}
        variables["MOSAIC_MODEL_URL"] = f"http://127.0.0.1:{self.port}/{NAME}"
        command = [TOP / "scripts/fetch-model", *arguments]
        run = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, status, run.stderr)
        return run

    def assert_goes_without(self, cause):
        said = self.fetch().stderr
        self.assertIn(cause, said)
        self.assertIn("To get it later, run scripts/fetch-model", said)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.fetch("--check", status=1)

    def test_the_model_comes_once_and_with_its_licence(self):
        self.serve(self.model())
        for _ in range(2):
            run = self.fetch()
            self.assertEqual((run.stdout, run.stderr, self.server.requests), (f"{self.folder}\n", "", 1))
        licence, model = sorted(self.folder.iterdir())
        self.assertEqual(model.read_bytes(), self.model())
        self.assertIn("Apache License", licence.read_text())
        self.assertEqual(self.fetch("--check").stdout, f"{model}\n")

    def test_a_damaged_copy_is_replaced(self):
        self.serve(self.model())
        self.folder.mkdir(parents=True)
        (self.folder / NAME).write_bytes(self.model()[:1000])
        self.fetch()
        self.assertEqual((self.folder / NAME).read_bytes(), self.model())

    def test_another_file_is_not_kept(self):
        self.serve(b"<p>Please log in to this network.</p>")
        self.assert_goes_without("wrong checksum")

    def test_a_download_that_is_cut_short_is_not_kept(self):
        self.serve(bytes(1000), withheld=1000)
        self.assert_goes_without("curl: (18)")

    def test_a_missing_file(self):
        self.serve(b"Not found", status=404)
        self.assert_goes_without("404")

    def test_no_server(self):
        not_listening = self.enterContext(socket.socket())
        not_listening.bind(("127.0.0.1", 0))
        self.port = not_listening.getsockname()[1]
        self.assert_goes_without("curl: (7)")

    def test_a_named_folder_stops_the_download(self):
        named = self.home / "my models"
        named.mkdir()
        self.assertIn("is missing", self.fetch(MOSAIC_MODELS=named).stderr)
        (named / NAME).write_bytes(self.model())
        run = self.fetch(MOSAIC_MODELS=named)
        self.assertEqual((run.stdout, run.stderr, self.server.requests), (f"{named}\n", "", 0))

    def test_a_build_option_stops_the_download(self):
        (self.home / "meson.build").write_text("project('stand-in')")
        (self.home / "meson_options.txt").write_bytes((TOP / "meson_options.txt").read_bytes())
        build, named = self.home / "build", self.home / "my models"
        subprocess.run(["meson", "setup", build, self.home, f"-Dmodels={named}"], capture_output=True, check=True)
        self.assertEqual((self.fetch(build).stdout, self.server.requests), (f"{named}\n", 0))


if __name__ == "__main__":
    unittest.main(verbosity=2)

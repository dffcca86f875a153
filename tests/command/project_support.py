"""What the tests of projects share."""

import json
import shutil
from pathlib import Path

from support import CommandTest, is_manifest

SOURCE = Path(__file__).resolve().parents[2]
SANS_FILE = SOURCE / "fonts/NotoSans-Regular.ttf"
PIXEL_FILE = SOURCE / "fonts/Tiny5-Regular.ttf"


def make_project(*jobs, **defaults):
    return {"format": "texbake-project", "version": 1, "defaults": defaults, "jobs": list(jobs)}


def text_job(name, **keys):
    return {"name": name, "text": name, "output": f"out/{name}.png", **keys}


def make_table(keys):
    return "key,en,de\n" + "".join(f"{key},Hello {key},Hallo {key}\n" for key in keys)


class ProjectTest(CommandTest):
    def project(self, *jobs, path="texbake.json", **defaults):
        self.write(path, json.dumps(make_project(*jobs, **defaults), indent=1))

    def copy_font(self, name, source=SANS_FILE):
        (self.directory / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, self.directory / name)

    def build(self, *arguments, path="texbake.json"):
        """Returns the names of the jobs that ran."""
        lines = self.assert_succeeds("--project", path, *arguments).stdout.decode().splitlines()
        return [line.removeprefix("built ") for line in lines]

    def files(self, directory="out"):
        """The bytes of each file under a directory, hidden ones too, except manifests."""
        root = self.directory / directory
        paths = (path for path in root.rglob("*") if path.is_file() and not is_manifest(path))
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}

    def get_file_identities(self, directory="out"):
        """For each file, what any rewriting would change."""
        stats = {name: (self.directory / directory / name).stat() for name in self.files(directory)}
        return {name: (stat.st_ino, stat.st_ctime_ns) for name, stat in stats.items()}

    def list_temporary_files(self):
        return list(self.directory.rglob("*.tmp"))

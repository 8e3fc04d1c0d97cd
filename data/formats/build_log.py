"""Record what a build read, kept, mapped and dropped, for the dataset's manifest."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ppiscope.data.files.text import TextFile, checksum


class Credit(NamedTuple):
    """The release and terms of use of a file that does not state them itself."""

    release: str
    terms: str  # its makers, licence and paper


@dataclass
class Source:
    """One input file of a build, as the manifest lists it."""

    role: str
    file: str
    format: str
    release: str
    sha256: str
    credit: str = ""


@dataclass
class BuildLog:
    """The sources, counts and notes that a build collects for its manifest."""

    credits: Mapping[str, Credit] = field(default_factory=dict)  # by file name
    sources: list[Source] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def add_source(self, role: str, text: TextFile, file_format: str, release: str = "") -> Source:
        credit = self.credits.get(text.name, Credit("", ""))
        release = release or credit.release
        source = Source(role, text.name, file_format, release, checksum(text.path), credit.terms)
        self.sources.append(source)
        return source

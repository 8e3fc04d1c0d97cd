"""What the app remembers between runs. No command reads it."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ppiscope.data.files.state import fitting, read_state, state_folder, write_state

MOST_RECENT = 8


def _path() -> Path:
    return state_folder() / "app.json"


@dataclass
class Preferences:
    """The colour theme, and the latest queries in each dataset."""

    theme: str = ""
    recent: dict[str, Any] = field(default_factory=dict)  # ids by dataset, newest first

    def __post_init__(self) -> None:
        self._as_loaded = asdict(self)

    @classmethod
    def load(cls) -> "Preferences":
        """Read the saved preferences. Whatever is missing or mangled takes its default."""
        return cls(**fitting(read_state(_path()), asdict(cls())))

    def save(self) -> None:
        """Save only what this app changed, since another may have saved meanwhile."""
        saved = Preferences.load()
        if self.theme != self._as_loaded["theme"]:
            saved.theme = self.theme
        for dataset, ids in self.recent.items():
            if ids != self._as_loaded["recent"].get(dataset):
                for protein_id in reversed(self.recent_ids(dataset)):
                    saved.add_recent(dataset, protein_id)
        write_state(_path(), asdict(saved))

    def recent_ids(self, dataset: str) -> list[str]:
        """Return the ids of the latest queries, leaving out whatever the file has mangled."""
        ids = self.recent.get(dataset)
        if not isinstance(ids, list):
            return []
        return [protein_id for protein_id in ids if isinstance(protein_id, str)]

    def add_recent(self, dataset: str, protein_id: str) -> None:
        ids = dict.fromkeys([protein_id, *self.recent_ids(dataset)])
        self.recent[dataset] = list(ids)[:MOST_RECENT]

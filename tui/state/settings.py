"""The settings that the user has chosen, as one value that is changed by copying."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ppiscope import api
from ppiscope.tui.state.cutoffs import stepped

EVIDENCE_FILTERS = ((), ("IEA",), ("IPI",), ("IEA", "IPI"))
FAMILIES: dict[str, Mapping[str, type[api.Method]]] = {
    "ranking": api.RANKINGS,
    "clustering": api.CLUSTERINGS,
}
_METHOD_TITLES = {"mfinder": "M-Finder", "oiip": "OIIP", "ipca": "IPCA"}
_PHRASES = {
    "aspect": "by {}",
    "measure": "similarity {}",
    "combine": "combined by {}",
    "exclude_evidence": "without {} evidence",
    "t_in": "tightness {}",
    "min_size": "at least {} members",
    "admit": "admitted by {}",
}


@dataclass(frozen=True)
class Choices:
    """The chosen methods. A setting goes by its field's name, and a method by its family's."""

    ranking: api.Ranking = field(default_factory=lambda: api.choose_method(api.RANKINGS, {}))
    clustering: api.Clustering = field(
        default_factory=lambda: api.choose_method(api.CLUSTERINGS, {})
    )

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> "Choices":
        """Return the choices that `saved` recorded, or the defaults if the record is mangled."""
        with suppress(KeyError, TypeError, ValueError, api.PpiscopeError):
            return cls(
                api.choose_method(api.RANKINGS, saved["flow"]),
                api.choose_method(api.CLUSTERINGS, saved["clustering"]),
            )
        return cls()

    @cached_property
    def uncut_ranking(self) -> api.Ranking:
        return self.ranking.changed(threshold=0)

    def saved(self) -> dict[str, Any]:
        return {"flow": self.ranking.record(), "clustering": self.clustering.record()}

    def _owner(self, name: str) -> api.Method:
        owner = self.ranking if name in self.ranking.names() else self.clustering
        owner.require(name)
        return owner

    def about(self, name: str) -> api.Setting:
        if name in FAMILIES:
            method: api.Method = getattr(self, name)
            return api.Setting(f"{method.method} is {method.summary}.", FAMILIES[name])
        return self._owner(name).described()[name]

    def value(self, name: str) -> Any:
        if name in FAMILIES:
            return getattr(self, name).method
        return getattr(self._owner(name), name)

    def options(self, name: str) -> list[Any]:
        """Return the values that a setting steps through. A number has none."""
        if name == "exclude_evidence":
            return list(EVIDENCE_FILTERS)
        if name == "combine" and not api.MEASURES[self.ranking.measure].terms:
            return [None]
        return list(self.about(name).choices)

    def changed(self, name: str, value: Any) -> "Choices":
        """Change one setting. Associates and clusters share their weighting."""
        if name in FAMILIES:
            method: Any = FAMILIES[name][value].within(self.ranking)
            return replace(self, **{name: method})
        changes = {name: value}
        if name == "measure":
            changes["combine"] = None  # back to the new measure's own

        def apply(settings: Any) -> Any:
            return settings.changed(**changes) if name in settings.names() else settings

        return Choices(apply(self.ranking), apply(self.clustering))

    def stepped(self, name: str, steps: int) -> "Choices":
        """Move a setting through its options, or a number by its step within its bounds."""
        value = self.value(name)
        about = self.about(name)
        if options := self.options(name):
            return self.changed(name, stepped(options, value, steps))
        moved = round(value + steps * about.step, 6)
        if about.bounds:
            low, high = about.bounds
            if 0 < low < about.step:  # so small a value is too slow to step onto by accident
                low = about.step
            moved = min(max(moved, low), high)
        return self.changed(name, type(value)(moved))


def format_value(value: Any) -> str:
    if isinstance(value, tuple):
        value = ",".join(value)
    if isinstance(value, float):
        return f"{value:g}"
    return str(value) if value else "none"


def summary(settings: api.Settings) -> str:
    """Describe, for the header, the settings that differ from their defaults."""
    defaults = dict(vars(type(settings)()))
    if isinstance(settings, api.Weighting):
        defaults["combine"] = api.Weighting(measure=settings.measure).combine
    default_methods = [next(iter(methods)) for methods in FAMILIES.values()]
    parts = []
    method = getattr(settings, "method", "")
    if method and method not in default_methods:
        parts.append(f"method {_METHOD_TITLES.get(method, method)}")
    for name in settings.names():
        value = getattr(settings, name)
        if value != defaults[name]:
            phrase = _PHRASES.get(name, name.replace("_", " ") + " {}")
            parts.append(phrase.format(api.ASPECTS.get(value, format_value(value))))
    return " · ".join(parts)

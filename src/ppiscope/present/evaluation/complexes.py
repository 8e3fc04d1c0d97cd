"""The table and plot of an evaluation of clusters."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from ppiscope.analysis.evaluation.complexes import ClusteringRun, ComplexEvaluation
from ppiscope.core.metrics.scores import ComplexScores
from ppiscope.core.ontology.settings import ASPECTS
from ppiscope.data.export.table import Column, Table
from ppiscope.data.files.text import FilePath
from ppiscope.present.drawing.figures.content import LineFigure
from ppiscope.present.drawing.layout.plot import Plot
from ppiscope.present.evaluation.evaluation import EvaluationPresenter, matching_sentence
from ppiscope.present.request import Request

_PLOTTED = ("precision", "recall", "f_measure", "accuracy", "mmr")
_MAIN_IN_A_SWEEP = ("t_in", "clusters", *_PLOTTED, "composite")


class ComplexEvaluationPresenter(EvaluationPresenter[ComplexEvaluation]):
    """Shows a row of metrics for each run, and plots them against T_in for a sweep."""

    def table(self) -> Table:
        columns: list[Column[ClusteringRun]] = [
            Column("method", str, lambda run: run.method),
            Column("t_in", float, lambda run: run.t_in),
            Column("clusters", int, lambda run: run.cluster_count),
            *(_metric_column(metric.name) for metric in fields(ComplexScores)),
            *map(_homogeneity_column, ASPECTS),
        ]
        if len(self.result.runs) > 1:
            columns = [
                column if column.name in _MAIN_IN_A_SWEEP else column.minor() for column in columns
            ]
        return Table(columns, self.result.runs)

    def line_figure(self) -> LineFigure | None:
        runs = self.result.runs
        if len(runs) == 1:
            return None
        t_ins = np.array([run.t_in for run in runs], dtype=float)
        curves = {}
        for metric in _PLOTTED:
            scores = np.array([getattr(run.scores, metric) for run in runs], dtype=float)
            curves[metric] = (t_ins, scores)
        title = f"{self.result.settings.method} against {Path(self.result.reference).name}"
        return LineFigure(title, Plot("T_in", "score", curves))

    def request(self) -> Request:
        evaluation = self.result
        options: dict[str, Any]
        if evaluation.predicted:
            options = {"predicted": str(evaluation.predicted), "min_size": evaluation.min_size}
        elif evaluation.sweep:
            options = {**evaluation.settings.record(), "sweep": True, "t_in": None}
        else:
            options = dict(evaluation.settings.record())
        options["aliases"] = evaluation.names.aliases
        return Request("evaluate complexes", (str(evaluation.reference),), options)

    def notes(self) -> list[str]:
        matching = matching_sentence(self.result.names)
        return [f"{self.result.reference_count} reference complexes. {matching}"]

    def files(self) -> list[FilePath | None]:
        return [self.result.reference, self.result.predicted]


def _metric_column(metric: str) -> Column[ClusteringRun]:
    return Column(metric, float, lambda run: float(getattr(run.scores, metric)))


def _homogeneity_column(aspect: str) -> Column[ClusteringRun]:
    return Column(f"homogeneity_{aspect.lower()}", float, lambda run: run.homogeneity[aspect])

"""The table of an evaluation of predicted terms."""

from ppiscope.analysis.evaluation.prediction import PredictionEvaluation
from ppiscope.data.export.table import Table
from ppiscope.present.evaluation.evaluation import EvaluationPresenter
from ppiscope.present.request import Request


class PredictionEvaluationPresenter(EvaluationPresenter[PredictionEvaluation]):
    """Shows the F-max of each method."""

    def table(self) -> Table:
        rows = [
            (method, f_max, self.result.hidden_count)
            for method, f_max in self.result.f_max_by_method.items()
        ]
        return Table.of_rows({"method": str, "f_max": float, "proteins": int}, rows)

    def request(self) -> Request:
        options = {**self.result.settings.record(), "seed": self.result.seed}
        return Request("evaluate prediction", (), options)

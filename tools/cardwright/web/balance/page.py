"""One page with the plot and the table, which needs no other file, no script and no network."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from cardwright.analysis.balance.estimating import CardVerdict
from cardwright.analysis.balance.report import Report, points
from cardwright.support.text import one_line
from cardwright.web.balance.plot import BOTTOM, HEIGHT, plot_of

MARKS: dict[CardVerdict, str] = {
    "strong": "too strong",
    "weak": "too weak",
    "unsure": "cannot tell",
    "fine": "",
}


def balance_page(report: Report, title: str) -> str:
    environment = Environment(
        loader=PackageLoader("cardwright.web.balance"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: one_line(value) if type(value) is str else value,
    )
    environment.filters["points"] = points
    estimate = report.estimate
    return environment.get_template("balance.html").render(
        title=title,
        report=report,
        cards=estimate.cards,
        costs=report.costs,
        limit=f"{100 * estimate.tolerance:g}",
        plot=plot_of(estimate.cards, report.costs, estimate.tolerance),
        height=HEIGHT,
        bottom=BOTTOM,
        marks=MARKS,
    )

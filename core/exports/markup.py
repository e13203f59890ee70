"""A report as plain text, Markdown or HTML."""

import re
from html import escape

from core.exports.report import FACTS_TITLE, Report

_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]{}#|]|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_STYLE = (
    ":root{color-scheme:light dark}body{max-width:40em;margin:2em auto;padding:0 1em;font:1.1em/1.55 Georgia,serif}"
    "h1{line-height:1.2}"
)


def plain_text(report: Report) -> str:
    return "\n\n".join(filter(None, (report.headline, report.standfirst, report.byline, plain_body(report)))) + "\n"


def plain_body(report: Report) -> str:
    facts = [f"{label}: {value}" for label, value in report.facts]
    return "\n\n".join([*report.paragraphs, *(["\n".join([FACTS_TITLE, *facts])] if facts else [])])


def markdown(report: Report) -> str:
    blocks = [f"# {_markdown_text(report.headline)}"]
    blocks += [f"**{_markdown_text(report.standfirst)}**"] if report.standfirst else []
    blocks += [f"*{_markdown_text(report.byline)}*"] if report.byline else []
    blocks += map(_markdown_text, report.paragraphs)
    if report.facts:
        facts = (f"- **{_markdown_text(label)}:** {_markdown_text(value)}" for label, value in report.facts)
        blocks += [f"## {FACTS_TITLE}", "\n".join(facts)]
    return "\n\n".join(blocks) + "\n"


def _markdown_text(text: str) -> str:
    # Not every Markdown takes a backslash before `<`, `~` or `$`, but all take an entity.
    text = _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN_MARKS.sub(r"\\\g<0>", text))
    return escape(text, quote=False).replace("~", "&#126;").replace("$", "&#36;")


def html_body(report: Report) -> str:
    lines = [f"<p>{escape(paragraph)}</p>" for paragraph in report.paragraphs]
    if report.facts:
        facts = (f"<li><strong>{escape(label)}:</strong> {escape(value)}</li>" for label, value in report.facts)
        lines += [f"<h2>{FACTS_TITLE}</h2>", "<ul>", *facts, "</ul>"]
    return "\n".join(lines)


def html_byline(report: Report) -> str:
    return report.byline and f'<p class="byline"><em>{escape(report.byline)}</em></p>\n'


def html_article(report: Report) -> str:
    standfirst = report.standfirst and f'<p class="standfirst"><strong>{escape(report.standfirst)}</strong></p>\n'
    return f"<h1>{escape(report.headline)}</h1>\n{standfirst}{html_byline(report)}{html_body(report)}"


def html_page(report: Report) -> str:
    return f"""<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(report.headline)}</title>
<style>{_STYLE}</style>
</head>
<body>
<article>
{html_article(report)}
</article>
</body>
</html>
"""

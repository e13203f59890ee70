"""A report as a Word document."""

from datetime import UTC, datetime
from io import BytesIO

from core.exports.report import FACTS_TITLE, Report

_LONGEST_PROPERTY = 255


def word_document(report: Report) -> bytes:
    import docx  # slow to load, and most runs never need it

    document = docx.Document()
    properties = document.core_properties
    properties.title = report.headline[:_LONGEST_PROPERTY]
    properties.author = report.author[:_LONGEST_PROPERTY]
    properties.comments = ""  # the template names its library here
    properties.created = properties.modified = datetime.now(UTC)
    document.add_heading(report.headline, level=1)
    if report.standfirst:
        document.add_paragraph(report.standfirst, style="Subtitle")
    if report.byline:
        document.add_paragraph().add_run(report.byline).italic = True
    for paragraph in report.paragraphs:
        document.add_paragraph(paragraph)
    if report.facts:
        document.add_heading(FACTS_TITLE, level=2)
    for label, value in report.facts:
        line = document.add_paragraph(style="List Bullet")
        line.add_run(f"{label}: ").bold = True
        line.add_run(value)
    content = BytesIO()
    document.save(content)
    return content.getvalue()

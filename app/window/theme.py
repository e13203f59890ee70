"""Colours, type and icons, in light and dark."""

from dataclasses import asdict, dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from core.match import Side
from resources import ROOT

ICONS = ROOT / "icons"


@dataclass(frozen=True)
class Colours:
    window: str
    paper: str
    text: str
    muted: str
    line: str
    hover: str
    chosen: str
    accent: str
    on_accent: str
    home: str
    away: str
    marker: str
    warning: str
    warning_paper: str
    danger: str

    def team(self, side: Side | None) -> QColor:
        return QColor(self.muted if side is None else self.home if side == "home" else self.away)


# Blue against orange is the pair that the most people can tell apart.
LIGHT = Colours(
    window="#f4f3ef", paper="#ffffff", text="#1d2127", muted="#656c76", line="#dfded8", hover="#eae9e4",
    chosen="#e0f0e9", accent="#14694d", on_accent="#ffffff", home="#2262c6", away="#c2540e", marker="#ffd23f",
    warning="#8f5200", warning_paper="#fdf0d5", danger="#c62f2f",
)  # fmt: skip
DARK = Colours(
    window="#15181c", paper="#1e2227", text="#e7e8ea", muted="#9aa2ad", line="#31363e", hover="#2a2f36",
    chosen="#22423a", accent="#5ccfa2", on_accent="#0c1f18", home="#6ea8ff", away="#ffa05c", marker="#8f7410",
    warning="#f2bc5e", warning_paper="#3c3018", danger="#ff6b66",
)  # fmt: skip

_STYLE = """
QMenuBar, QStatusBar { background: %(window)s; border: none; }
QMenuBar::item { padding: 4px 9px; border-radius: 4px; }
QMenuBar::item:selected, QMenu::item:selected { background: %(chosen)s; color: %(text)s; }
QMenu { background: %(paper)s; border: 1px solid %(line)s; padding: 5px; }
QMenu::item { padding: 5px 22px 5px 12px; border-radius: 4px; }
QMenu::item:disabled { color: %(muted)s; }
QMenu::separator { height: 1px; background: %(line)s; margin: 4px 8px; }
QStatusBar::item { border: none; }
QToolTip { background: %(paper)s; color: %(text)s; border: 1px solid %(line)s; padding: 4px; }
QSplitter::handle { background: transparent; }
QFrame[role="card"] { background: %(paper)s; border: 1px solid %(line)s; border-radius: 10px; }
QFrame[role="notice"] { background: %(warning_paper)s; border-radius: 8px; }
QFrame[role="news"] { background: %(chosen)s; border-radius: 8px; }
QFrame[role="quiet"] { background: %(window)s; border-radius: 8px; }
QLabel[role="muted"] { color: %(muted)s; }
QLabel[role="warning"] { color: %(warning)s; }
QLabel[role="heading"] { font-weight: 600; }
QAbstractScrollArea[role="bare"], QScrollArea[role="bare"] > QWidget > QWidget { background: %(paper)s; border: none; }
QPushButton, QToolButton { padding: 5px 12px; border: 1px solid %(line)s; border-radius: 6px; background: %(paper)s; }
QToolButton { padding: 4px 5px; border-color: transparent; background: transparent; }
QPushButton:hover, QToolButton:hover { background: %(hover)s; }
QToolButton:checked { background: %(chosen)s; }
QPushButton[role="primary"] { background: %(accent)s; border-color: %(accent)s; color: %(on_accent)s; }
QPushButton:focus, QToolButton:focus { border-color: %(text)s; }
QPushButton:disabled { background: %(hover)s; border-color: %(hover)s; color: %(muted)s; }
QPushButton::menu-indicator, QToolButton::menu-indicator { image: none; width: 0; }
QLineEdit, QComboBox, QAbstractSpinBox, QPlainTextEdit, QTextEdit, QListView, QTableView {
    background: %(paper)s; border: 1px solid %(line)s; border-radius: 6px; }
QLineEdit, QComboBox, QAbstractSpinBox { padding: 4px 6px; }
QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus, QPlainTextEdit:focus { border-color: %(accent)s; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { width: 0; border: none; }
QComboBox, QComboBox QListView { selection-background-color: %(chosen)s; selection-color: %(text)s; }
QComboBox::drop-down, QDateEdit::drop-down { border: none; width: 22px; }
QComboBox::down-arrow, QDateEdit::down-arrow { image: url("%(icons)s/expand.svg"); width: 14px; height: 14px; }
QHeaderView::section { background: %(paper)s; color: %(muted)s; border: none; padding: 4px; }
QTabWidget::pane { border: none; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { padding: 7px 8px; color: %(muted)s; border: none; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: %(text)s; border-bottom-color: %(accent)s; }
QTabBar::tab:hover, QTabBar::tab:selected:focus { background: %(hover)s; }
QTabBar QToolButton { padding: 0; border-radius: 0; background: %(paper)s; }
QTabBar::tear { width: 0; border: none; }
QTabBar::close-button { image: url("%(icons)s/close.svg"); }
QCheckBox::indicator, QRadioButton::indicator, QListView::indicator {
    width: 12px; height: 12px; border: 1px solid %(muted)s; border-radius: 3px; }
QRadioButton::indicator { border-radius: 7px; }
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QListView::indicator:checked {
    background: %(accent)s; border-color: %(accent)s; }
QCheckBox::indicator:checked, QListView::indicator:checked { image: url("%(icons)s/tick-%(theme)s.svg"); }
QSlider { min-height: 18px; }
QSlider::groove:horizontal { height: 4px; background: %(line)s; border-radius: 2px; }
QSlider::sub-page:horizontal { background: %(accent)s; border-radius: 2px; }
QSlider::handle:horizontal { width: 14px; margin: -5px 0; border-radius: 7px; background: %(accent)s; }
QSlider::handle:horizontal:focus { background: %(text)s; }
QProgressBar { border: none; background: %(line)s; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: %(accent)s; border-radius: 3px; }
QScrollBar { background: transparent; border: none; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: %(line)s; border-radius: 3px; margin: 2px; min-height: 28px; min-width: 6px; }
QScrollBar::handle:hover { background: %(muted)s; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
"""


def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def apply_theme(choice: str) -> None:
    """`choice` is "light", "dark" or "system"."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    c = DARK if choice == "dark" or choice == "system" and system_is_dark else LIGHT
    if application.styleSheet() and c is colours():
        return
    palette, role = QPalette(QColor(c.window)), QPalette.ColorRole
    for colour, roles in (
        (c.window, (role.Window, role.AlternateBase)),
        (c.paper, (role.Base, role.Button, role.ToolTipBase)),
        (c.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (c.muted, (role.PlaceholderText,)),
        (c.accent, (role.Highlight, role.Link, role.Accent)),
        (c.on_accent, (role.HighlightedText,)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, faded(c.muted, 0.6))
    if not application.styleSheet():
        application.setStyle("Fusion")
    application.setPalette(palette)
    application.setStyleSheet(
        _STYLE % {**asdict(c), "icons": ICONS.as_posix(), "theme": "dark" if c is DARK else "light"}
    )


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def scaled_font(widget: QWidget, scale: float, bold: bool = False) -> QFont:
    font = QFont(widget.font())
    font.setPointSizeF(widget.fontInfo().pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


def serif(pixels: int, bold: bool = False, italic: bool = False) -> QFont:
    font = QFont(["Charter", "Iowan Old Style", "Georgia", "Noto Serif", "DejaVu Serif"])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setItalic(italic)
    return font


def icon(name: str) -> QIcon:
    """The icons are drawn in a grey that suits both themes."""
    return QIcon(str(ICONS / f"{name}.svg"))

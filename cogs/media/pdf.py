"""The character sheet as one printable page."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from textwrap import wrap

from fpdf import FPDF

from cogs.media.pictures import small_jpeg
from cogs.media.style import font_file
from data.models import Entry
from engine.campaign import wounds
from engine.campaign.connections import Connection
from engine.core import portraits
from engine.core.character import Character
from engine.core.game import Game
from engine.core.pack import Pack
from engine.dice.rolls import Result
from engine.effects import BenefitRollsChange, LifeEvent, SheetChange, YearsPassed
from engine.errors import Refusal
from engine.text import effects, sheet, story
from engine.words.grammar import joined

INK, GREY, ACCENT, TINT = "#1c2430", "#667080", "#24486f", "#eef2f7"
MARGIN, PORTRAIT = 16, 32
SIZES = (10.0, 8.5, 7.0, 6.0, 5.0)


def render(
    game: Game[Pack], character: Character, entries: Sequence[Entry], connections: Sequence[Connection] = ()
) -> tuple[bytes, str]:
    """The file, and the characters that its font lacks.

    It has the largest type that fits on one page. A sheet too long even for the smallest runs on to another.
    """
    for size in SIZES:
        page = _Sheet(size)
        page.draw(game, character, story.tell(game, character, connections), _history(game, entries))
        if page.pages_count == 1:
            break
    return bytes(page.output()), "".join(page.unprintable)


def _history(game: Game[Pack], entries: Sequence[Entry]) -> list[tuple[str, str]]:
    """What came of each chapter, without the dice and without what merely let the story go on."""
    told = (
        entry
        for entry in entries
        if entry.void_reason is None and entry.result.kind != wounds.KIND and _is_news(entry.result)
    )
    return [
        (game.title_of(chapter), " · ".join(_event(entry.result) for entry in of_chapter))
        for chapter, of_chapter in groupby(told, lambda entry: entry.chapter)
        if chapter
    ]


def _is_news(result: Result) -> bool:
    """A throw is news if it had an effect. Anything else is if it has a result of its own."""
    if result.effects:
        return any(
            isinstance(effect, SheetChange | LifeEvent | YearsPassed | BenefitRollsChange) for effect in result.effects
        )
    return result.success is None and bool(result.outcome)


def _event(result: Result) -> str:
    changes = effects.in_words(tuple(effects.changes([result])))
    if changes and not result.outcome:
        return changes
    return f"{result.label}: {effects.outcome_with_years(result)}"


class _Sheet(FPDF):
    def __init__(self, size: float) -> None:
        super().__init__(format="A4")
        self.size = size
        self.unprintable: dict[str, None] = {}
        # DejaVu Sans covers Latin, Greek and Cyrillic, and comes with matplotlib.
        self.add_font("Sans", "", font_file())
        self.add_font("Sans", "B", font_file(bold=True))
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(auto=True, margin=MARGIN)
        self.add_page()

    def draw(self, game: Game[Pack], character: Character, told: str, history: list[tuple[str, str]]) -> None:
        self.set_title(character.name)
        self._banner(game, character)
        self._story(told)
        self._attributes(character)
        if character.wounds:
            self._columns("Wounds", [sheet.wound_words(game, character)], 1)
        self._columns("Skills", sheet.skills(character) or ["None"], 3)
        money = []
        if character.cash:
            money.append(f"Cash {sheet.money(game, character.cash)}")
        if character.pension:
            money.append(f"Pension {sheet.money(game, character.pension)} a year")
        self._columns("Money and possessions", money + sheet.possessions(game, character), 2)
        self._columns("Notes", character.notes, 1)
        self._history(history)

    def normalize_text(self, text: str) -> str:
        """A character that the font lacks shows as a box, not as nothing."""
        known = self.fonts["sans"].cmap  # type: ignore[union-attr]
        self.unprintable |= dict.fromkeys(character for character in text if ord(character) not in known)
        return "".join(character if ord(character) in known else "□" for character in text)

    def _type(self, size: float, colour: str = INK, style: str = "") -> None:
        self.set_font("Sans", style, size)
        self.set_text_color(colour)

    def _banner(self, game: Game[Pack], character: Character) -> None:
        self.set_fill_color(ACCENT)
        self.rect(0, 0, self.w, 38, style="F")
        facts = [
            sheet.standing(game, character),
            *sheet.former_ranks(game, character),
            *game.procedure.honours(game, character),
            sheet.service(game, character),
        ]
        facts += [f"age {character.age}", sheet.profile(game, character) if game.pack.hex_profile else ""]
        marks = [game.pack.title, sheet.status(character), "imported" if character.imported else ""]
        lines = (
            (9, 8, "", joined(" · ", *marks).upper()),
            (15, 24, "B", character.name),
            (27, 11, "", joined(" · ", *facts)),
        )
        width = self.epw - self._portrait(character)
        for y, size, style, text in lines:
            self._type(size, "#ffffff", style)
            self._type(min(size, size * (width - 3) / max(1, self.get_string_width(text))), "#ffffff", style)
            self.set_xy(MARGIN, y)
            self.cell(width, size * 0.42, text)
        self.set_y(44)

    def _portrait(self, character: Character) -> float:
        """At the right of the banner. The result is the width that it takes."""
        if not portraits.is_picture(character.portrait):
            return 0
        try:
            # One that came in a file has not been looked at before.
            picture = small_jpeg(portraits.as_jpeg(character.portrait))
        except Refusal:
            raise Refusal("This sheet's portrait is damaged. Replace or remove it with /character portrait.") from None
        self.image(
            picture, x=self.w - MARGIN - PORTRAIT, y=3, w=PORTRAIT, h=PORTRAIT, keep_aspect_ratio=True,
            alt_text=f"Portrait of {character.name}",
        )  # fmt: skip
        return PORTRAIT

    def _story(self, told: str) -> None:
        if told:
            self._type(self.size)
            self.multi_cell(self.epw, self.size * 0.5, told, align="L", new_x="LMARGIN")
            self.ln(4)

    def _attributes(self, character: Character) -> None:
        top, width = self.y, (self.epw + 3) / max(len(character.attributes), 1)
        self.set_fill_color(TINT)
        for index, (name, score) in enumerate(character.attributes.items()):
            left = MARGIN + index * width
            self.rect(left, top, width - 3, 19, style="F", round_corners=True, corner_radius=2)
            for y, size, colour, style, text in ((2, 18, INK, "B", str(score)), (12, 7.5, GREY, "", name)):
                self._type(size, colour, style)
                self.set_xy(left, top + y)
                self.cell(width - 3, size * 0.5, text, align="C")
        self.set_y(top + 20)

    def _heading(self, title: str) -> None:
        self.ln(self.size * 0.5)
        self._type(9, ACCENT, "B")
        self.cell(self.epw, 6, title.upper(), new_x="LMARGIN", new_y="NEXT")
        self.set_draw_color(ACCENT)
        self.line(MARGIN, self.y, MARGIN + self.epw, self.y)
        self.ln(1.5)
        self._type(self.size)

    def _grid(self, rows: Sequence[Sequence[str]], widths: tuple[int, ...], size: float) -> None:
        self._type(size)
        self.set_fill_color("#ffffff")
        with self.table(
            borders_layout="NONE", first_row_as_headings=False, col_widths=widths, text_align="LEFT", v_align="TOP",
            line_height=size * 0.48, padding=(size * 0.05, 1),
        ) as table:  # fmt: skip
            for row in rows:
                table.row(row)

    def _columns(self, title: str, items: list[str], count: int) -> None:
        if items:
            self._heading(title)
            depth = ceil(len(items) / count)
            padded = items + [""] * (depth * count - len(items))
            self._grid([padded[row::depth] for row in range(depth)], (1,) * count, self.size)

    def _history(self, history: list[tuple[str, str]]) -> None:
        if history:
            self._heading("Career history")
            # A row cannot break across pages, so a long chapter takes several.
            rows = [
                ("" if n else chapter, part) for chapter, text in history for n, part in enumerate(wrap(text, 1500))
            ]
            self._grid(rows, (1, 6), self.size * 0.88)

"""The ways a page states an open question."""

import re

from kgtool.model.page import Page
from kgtool.model.question import StatedQuestion
from kgtool.model.settings import Settings
from kgtool.read.outline import Outline
from kgtool.read.plain import plain_text

_HEADING = re.compile(r"open (?:questions|problems)|开放问题", re.IGNORECASE)


def read_questions(outline: Outline, page: Page, settings: Settings) -> tuple[StatedQuestion, ...]:
    questions = []
    for index, heading in enumerate(outline.headings):
        if _HEADING.search(heading.text):
            later = (h.start for h in outline.headings[index + 1 :] if h.level <= heading.level)
            end = next(later, len(outline.text))
            for block in outline.blocks:
                if block.kind == "item" and block.depth == 0 and heading.end <= block.start < end:
                    typed = outline.text[block.start : block.end].rstrip()
                    span = outline.span(block.start, block.start + len(typed))
                    questions.append(StatedQuestion("item", plain_text(typed), span))
    return tuple(questions)

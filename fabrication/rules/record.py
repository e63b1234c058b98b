"""What one game tells the playtest: figures for its questions, and the story of its moves."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, eq=False)
class Question:
    """Something that a designer wants to know. Its answer is a table, with a row for each subject.

    A `share` is noted as true or false, and a `mean` as a number. `key` names the answer in JSON.
    `subject` heads the column of subjects. Questions with the same subject share one table.
    """

    key: str
    title: str
    kind: Literal["share", "mean"] = "share"
    subject: str = ""


@dataclass
class Record:
    """`story` is None unless this game is to be printed; ask `telling` before making costly sentences."""

    story: list[str] | None = None
    notes: dict[tuple[str, str], list[float]] = field(default_factory=dict)

    @property
    def telling(self) -> bool:
        return self.story is not None

    def tell(self, sentence: str) -> None:
        if self.story is not None:
            self.story.append(sentence)

    def note(self, question: Question, value: float, subject: str = "") -> None:
        """One observation. A game may make any number of them; the intervals allow for that."""
        total_and_count = self.notes.setdefault((question.key, subject), [0.0, 0])
        total_and_count[0] += value
        total_and_count[1] += 1

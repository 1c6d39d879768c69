"""The faults in labelled text, its label counts, and what a test set shares with it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Any

from onoma.document import Document, Entity
from onoma.errors import InputError
from onoma.formats.faults import Fault, Origin, source_of
from onoma.formats.inputs import Inputs
from onoma.formats.offsets import STATED_TEXT, in_order, is_aligned, suggest_repair
from onoma.formats.reading import read

# Each repair reads the text up to its span, so a huge document gets them for its first faults.
_REPAIR_BUDGET = 100_000_000


@dataclass(frozen=True, slots=True)
class Overlap:
    """How much of a test set the checked data already holds."""

    sentences: int
    shared_sentences: int
    entities: int
    seen_entities: int


@dataclass(slots=True)
class Report:
    """`conflicts` are the documents that repeat an earlier one's text, but not its labels."""

    documents: int = 0
    unlabelled: int = 0
    conflicts: list[str] = field(default_factory=list)
    sentences: int = 0
    tokens: int = 0
    labels: Counter[str] = field(default_factory=Counter)
    faults: list[Fault] = field(default_factory=list)
    overlap: Overlap | None = None

    def as_dict(self) -> dict[str, Any]:
        faults = [
            {
                "kind": fault.kind,
                "file": fault.source and fault.source.file,
                "line": fault.source and fault.source.line,
                "problem": fault.problem,
                "repair": fault.repair,
            }
            for fault in self.faults
        ]
        return {
            "documents": self.documents,
            "unlabelled": self.unlabelled,
            "conflicts": self.conflicts,
            "sentences": self.sentences,
            "tokens": self.tokens,
            "entities": self.labels.total(),
            "labels": dict(self.labels.most_common()),
            "faults": faults,
            "overlap": self.overlap and asdict(self.overlap),
        }

    def __str__(self) -> str:
        lines = [*_fault_lines(self.faults), *([""] if self.faults else [])]
        lines.append(
            f"{self.documents:,} documents, {self.sentences:,} sentences, "
            f"{self.tokens:,} tokens, {self.labels.total():,} entities"
        )
        lines += [f"{count:>10,}  {label}" for label, count in self.labels.most_common()]
        spellings = Counter(label.lower() for label in self.labels)
        if alike := [label for label in self.labels if spellings[label.lower()] > 1]:
            lines.append(f"These labels differ only in case: {sorted(alike)}")
        if self.unlabelled:
            lines.append(
                f"{self.unlabelled:,} document(s) were rejected, skipped or not yet labelled. "
                "Training and scoring leave them out."
            )
        if self.conflicts:
            lines.append(
                f"{len(self.conflicts):,} document(s) repeat an earlier text with other labels, "
                f"and training learns both. The first is at {self.conflicts[0]}."
            )
        if overlap := self.overlap:
            lines.append(
                f"Of the test set, {overlap.shared_sentences:,} of {overlap.sentences:,} sentences "
                f"and {overlap.seen_entities:,} of {overlap.entities:,} entities occur here too."
            )
        kinds = Counter(fault.kind for fault in self.faults)
        summary = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
        return "\n".join([*lines, f"Faults: {summary or 'none'}"])


def _fault_lines(faults: list[Fault]) -> Iterator[str]:
    """A fault that repeats line after line, as in a file of another kind, is given once."""

    def run_of(numbered: tuple[int, Fault]) -> object:
        number, fault = numbered
        if fault.source is None or fault.source.line is None:
            return number
        return fault.source.file, fault.source.line - number, fault.problem, fault.repair

    for _, run in groupby(enumerate(faults), run_of):
        (_, first), *rest = run
        yield f"{first} The same holds for the next {len(rest):,} line(s)." if rest else str(first)


def check(
    inputs: Inputs, test: Inputs | None = None, *, lang: str = "en", **options: Any
) -> Report:
    """Count and check labelled files. `test` is another split, to compare with them."""
    report = Report()

    def unreadable(error: InputError) -> None:
        report.faults.append(Fault("unreadable", error.source, error.problem))

    spans_of_text: dict[int, int] = {}
    sentences: set[int] = set()
    names: set[tuple[str, str]] = set()
    for document in read(inputs, on_error=unreadable, **options):
        report.documents += 1
        report.labels.update(entity.label for entity in document.entities)
        faults = tag_faults(document) + span_faults(document)
        report.faults += faults
        if is_unlabelled(document):
            report.unlabelled += 1
        elif not faults:
            spans = hash(frozenset((e.start, e.end, e.label) for e in document.entities))
            if spans_of_text.setdefault(hash(document.text), spans) != spans:
                report.conflicts.append(str(document.source))
        for words in _sentences(document, lang):
            report.sentences += 1
            report.tokens += len(words)
            if test is not None:
                sentences.add(hash("".join(words)))
        if test is not None:
            names.update(_names(document.entities))
    if test is not None:
        shared: list[bool] = []
        seen: list[bool] = []
        for document in read(test, on_error=unreadable, **options):
            shared += [hash("".join(words)) in sentences for words in _sentences(document, lang)]
            seen += [name in names for name in _names(document.entities)]
        report.overlap = Overlap(len(shared), sum(shared), len(seen), sum(seen))
    return report


def is_unlabelled(document: Document) -> bool:
    """As a rejected or skipped task is."""
    return not document.entities and (0, len(document.text)) in document.unannotated


def tag_faults(document: Document) -> list[Fault]:
    """The tags that were not tags, or that broke their file's scheme."""
    return list(document.source.faults) if isinstance(document.source, Origin) else []


def span_faults(document: Document) -> list[Fault]:
    """The entities that miss their words, repeat another or overlap one."""
    faults = []
    text, seen = document.text, set()
    furthest: Entity | None = None

    def add(kind: str, entity: Entity, problem: str, repair: str) -> None:
        faults.append(
            Fault(kind, source_of(document, entity), f"{_named(entity)} {problem}.", repair)
        )

    for entity in in_order(document.entities):
        start, end, stated = entity.start, entity.end, entity.extra.get(STATED_TEXT)
        if (start, end, entity.label) in seen:
            add("duplicate", entity, "is listed twice", "Remove one.")
            continue
        seen.add((start, end, entity.label))
        if stated or (document.sentences is None and not is_aligned(text, start, end)):
            problem = f"is quoted as {stated!r:.80}" if stated else "does not fit whole words"
            affordable = len(faults) * end < _REPAIR_BUDGET
            repair = suggest_repair(text, start, end, stated) if affordable else ""
            add("misaligned", entity, problem, repair)
        if furthest and start < furthest.end:
            repair = "A token takes one label: remove or shorten one of them."
            add("overlap", entity, f"overlaps {_named(furthest)}", repair)
        if furthest is None or end > furthest.end:
            furthest = entity
    return faults


def _named(entity: Entity) -> str:
    return f"{entity.label} {entity.text!r:.80} at {entity.start}-{entity.end}"


def _sentences(document: Document, lang: str) -> Iterator[list[str]]:
    from onoma.text.tokens import split_sentences

    for sentence in document.sentences or split_sentences(document.text, lang):
        yield [document.text[start:end] for start, end in sentence]


def _names(entities: Iterable[Entity]) -> list[tuple[str, str]]:
    return [("".join(entity.text.split()), entity.label) for entity in entities]

"""exam.toml: an instructor's own choice of questions, levels and points."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Any

import msgspec

from examgen.files.reading import decode, read_bytes
from examgen.language import ExamgenError, Text, listed, speaking, suggestion
from examgen.questions.bank import Bank, canonical
from examgen.questions.problem import Problem
from examgen.sheets.plan import DEFAULT_LEVEL, Slot
from examgen.sheets.sheet import MOST_PROBLEMS, plain_number

Points = Annotated[float, msgspec.Meta(ge=0.1, le=100_000)]


class Entry(msgspec.Struct):
    question: str = ""
    topic: str = ""
    level: Annotated[int, msgspec.Meta(ge=1, le=3)] | None = None
    points: Points | None = None


class Exam(msgspec.Struct):
    problem: Annotated[list[Entry], msgspec.Meta(min_length=1, max_length=MOST_PROBLEMS)]
    title: Annotated[str, msgspec.Meta(max_length=200)] = ""
    minutes: Annotated[int, msgspec.Meta(gt=0)] | None = None
    total: Points | None = None
    carry: Annotated[float, msgspec.Meta(ge=0, le=1)] = 1.0

    def plan(self, bank: Bank, seed: str, level: int | None) -> list[Slot]:
        """A topic is drawn once, from its calculations that the exam does not have already."""
        rng, slots = Random(f"{seed}/exam"), []
        used = {canonical(entry.question) for entry in self.problem}
        for number, entry in enumerate(self.problem, 1):
            with speaking(_problem(number)):
                id = bank[entry.question].id if entry.question else _drawn(bank, entry, used, rng)
            used.add(id)
            slots.append(Slot(id, bank[id].nearest_level(entry.level or level or DEFAULT_LEVEL)))
        return slots

    def weigh(self, problems: Sequence[Problem]) -> None:
        """Give each problem its points, scaled to the total, and share them among its parts."""
        points = [e.points or p.points for e, p in zip(self.problem, problems, strict=True)]
        for problem, worth in zip(
            problems, apportion(points, self.total or sum(points)), strict=True
        ):
            shares = apportion([part.points for part in problem.parts], worth)
            problem.parts = [
                p._replace(points=s) for p, s in zip(problem.parts, shares, strict=True)
            ]


def _problem(number: int) -> Text:
    return Text("problem {n}", "第 {n} 题").format(n=number)


def _drawn(bank: Bank, entry: Entry, used: set[str], rng: Random) -> str:
    ids = bank.ids_in(canonical(entry.topic))
    if not ids:
        raise ExamgenError(
            "there is no topic “{topic}”. The topics are {known}.",
            "没有“{topic}”这个主题，可选的主题有 {known}。",
            topic=entry.topic,
            known=listed(bank.topics),
        )

    def drawbacks(id: str) -> tuple[bool, ...]:
        return (
            id in used,
            bank.is_pool(id),
            bool(entry.level and entry.level not in bank[id].levels),
        )

    return min(rng.sample(ids, len(ids)), key=drawbacks)


def apportion(weights: Sequence[float], total: float) -> list[float]:
    """Shares that sum to `total`, in the roundest unit that keeps each near its due."""
    due = [weight * total / sum(weights) for weight in weights]
    for unit in (1, 0.5, 0.1, 0.01, 0.0001):
        counts = [int(share / unit + 1e-9) for share in due]
        neediest = sorted(range(len(due)), key=lambda i: counts[i] * unit - due[i])
        for i in neediest[: round(total / unit) - sum(counts)]:
            counts[i] += 1
        shares = [plain_number(round(count * unit, 4)) for count in counts]
        near = all(abs(share - owed) <= owed / 5 for share, owed in zip(shares, due, strict=True))
        if near and abs(sum(shares) - total) < 1e-9:
            break
    return shares


def _settings(table: Any, kind: type[msgspec.Struct]) -> Any:
    if not isinstance(table, dict):
        return table
    settings = {name.lower(): value for name, value in table.items()}
    for name in settings:
        if name not in kind.__struct_fields__ or len(settings) < len(table):
            raise ExamgenError(
                "“{name}” is repeated or is not a setting here, which takes {known}.{near}",
                "“{name}”重复出现或不能写在此处，此处可用的设置有 {known}。{near}",
                name=name,
                known=listed(kind.__struct_fields__),
                near=suggestion(name, kind.__struct_fields__),
            )
    return settings


def read_exam(path: Path) -> Exam:
    data = read_bytes(path)
    with speaking(path):
        try:
            settings = _settings(
                tomllib.loads("\n".join(decode(data).replace("\xa0", " ").splitlines())), Exam
            )
            entries = settings.get("problem")
            for place, entry in enumerate(entries if isinstance(entries, list) else []):
                with speaking(_problem(place + 1)):
                    settings["problem"][place] = _settings(entry, Entry)
            exam = msgspec.convert(settings, Exam, strict=False)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise ExamgenError(
                '{why}. Write name = "text" or name = 12, with plain quotes and signs.',
                '{why}。请写成 name = "文字" 或 name = 12，引号和等号须用半角。',
                why=error,
            ) from None
        except msgspec.ValidationError as error:
            raise ExamgenError(
                "{why}. Each problem goes under its own [[problem]], counted from 0 here.",
                "{why}。每道题各写在一个 [[problem]] 之下（此处从 0 开始计数）。",
                why=error,
            ) from None
        for number, entry in enumerate(exam.problem, 1):
            if bool(entry.question) == bool(entry.topic):
                raise ExamgenError(
                    "give either a question or a topic.", "question 与 topic 应给出且只给出一个。"
                ).within(_problem(number))
        return exam

"""Draws the next problem, keeping away from what the student has just seen."""

import os
from random import Random

from examgen.practice.history import History
from examgen.practice.withheld import HeldBack
from examgen.questions.dealing import Dealer, Listed
from examgen.questions.pools import Pool
from examgen.questions.problem import NO_DRAWINGS, Problem
from examgen.questions.question import Question
from examgen.questions.screening import draw_problem
from examgen.sheets.sheet import store_problem

REMEMBERED_SECONDS = 12 * 3600
_TRIES_FOR_OTHER_NUMBERS = 20


def start_round(history: History, question: Question, level: int, finals_only: bool) -> int:
    """Items that must repeat ones just answered make a round that is no evidence."""
    if isinstance(question, Pool):
        problem, repeats = _dealt(history, question, level)
    else:
        problem, repeats = _drawn(history, question, level), False
    id = history.log.add_round(store_problem(problem), history.now, finals_only=finals_only)
    if repeats:
        history.log.set_aside(id)
    return id


def _drawn(history: History, question: Question, level: int) -> Problem:
    for _ in range(_TRIES_FOR_OTHER_NUMBERS):
        problem = draw_problem(question, os.urandom(8).hex(), level, choice=NO_DRAWINGS)
        if not history.withheld.bars(store_problem(problem), history.bank):
            return problem
    raise HeldBack


def _dealt(history: History, pool: Pool, level: int) -> tuple[Problem, bool]:
    """A set is left short rather than repeat an item while one that is less familiar waits."""
    rng, dealer, wanted = Random(), Dealer(), pool.wanted(level)
    *usable, fresh = _by_familiarity(history, pool, level, rng)
    (hand,) = dealer.papers
    for deck in usable:
        (dealt,) = dealer.deal(deck, wanted[len(hand) :], or_any=True)
        if len(dealt) < len(deck):
            break
    if repeats := not hand:
        dealer.deal(fresh, wanted, or_any=True)
    if not hand:
        raise HeldBack
    given = pool.printing(rng, [listed.item for listed in hand])
    return Problem.asked(pool, given, level), repeats


def _by_familiarity(history: History, pool: Pool, level: int, rng: Random) -> list[list[Listed]]:
    """Never shown, only shown, answered some time ago, and just answered; the oldest first."""
    met = history.log.items_met(pool.id)
    decks: list[list[Listed]] = [[], [], [], []]
    for listed in sorted(pool.deck(rng, level), key=lambda n: met.get(n.item.id, (0, None))[0]):
        if history.withheld.bars_item(listed):
            continue
        if listed.item.id not in met:
            decks[0].append(listed)
        elif (answered := met[listed.item.id][1]) is None:
            decks[1].append(listed)
        else:
            decks[2 + (history.now - answered < REMEMBERED_SECONDS)].append(listed)
    return decks

"""Whole parse trees, in the short notation that parses.txt explains."""

from pathlib import Path

import pytest

from kg.language.grammar.parsing import analyser

FLAGS = {"perfect": "+perf", "progressive": "+prog", "passive": "+pass", "negated": "+not"}


def phrase_text(phrase, seen):
    if phrase is None:
        return "_"
    head = phrase.text or phrase.determiner or str(phrase.number or "")
    if phrase in seen:
        return "^" + (head.rpartition(" ")[2] or "group")
    seen.add(phrase)
    parts = [phrase.determiner]
    if phrase.owner is not None:
        parts.append(phrase_text(phrase.owner, seen) + "'s" * (phrase.owner.form != "pronoun"))
    parts.append("" if phrase.number is None else str(phrase.number))
    parts.append("@" * (phrase.form == "name") + phrase.text)
    if phrase.parts:
        parts.append(
            "(" + (" | " if phrase.either else " & ").join(phrase_text(p, seen) for p in phrase.parts) + ")"
        )
    if phrase.of is not None:
        parts.append("of " + phrase_text(phrase.of, seen))
    if phrase.alias is not None:
        parts.append(f"=({phrase_text(phrase.alias, seen)})")
    parts += [f"<{link_text(link, seen)}>" for link in phrase.links]
    parts += ["{" + clause_text(clause, seen) + "}" for clause in phrase.clauses]
    return " ".join(filter(None, parts))


def link_text(link, seen):
    heading = link.heading and f"{link.heading.east},{link.heading.north}"
    return f"{heading or link.preposition}: {phrase_text(link.object, seen)}"


def clause_text(clause, seen):
    opening = f"[{clause.link}] " * (clause.link not in ("", ","))
    if not clause.verb:
        return f"{opening}?? {clause.skipped}"
    verb = " ".join(filter(None, [clause.modal, clause.verb.upper(), *clause.particles]))
    verb += "".join(mark for flag, mark in FLAGS.items() if getattr(clause, flag))
    parts = [f"{opening}{phrase_text(clause.subject, seen)} {verb}"]
    parts += [phrase_text(phrase, seen) for phrase in clause.objects]
    for quality in clause.qualities:
        words = ["not" * quality.negated, quality.degree, quality.adjective, quality.preposition]
        words.append(phrase_text(quality.object, seen) if quality.object else "")
        parts.append("~" + " ".join(filter(None, words)))
    parts += [link_text(link, seen) for link in clause.links]
    parts += [f"#{time.words}" for time in clause.times]
    parts += [f"+{adverb}" for adverb in clause.adverbs if adverb != "not"]
    parts += [f"({clause_text(inner, seen)})" for inner in clause.complements]
    return ", ".join(parts) + " ?" * bool(clause.unsure)


def tree(sentence):
    seen = set()
    return " / ".join(clause_text(clause, seen) for clause in analyser(None).statement(sentence).clauses)


def cases():
    lines = Path(__file__).with_name("parses.txt").read_text(encoding="utf-8").splitlines()
    lines = [line.strip() for line in lines if line and not line.startswith("#")]
    return list(zip(lines[::2], lines[1::2], strict=True))


@pytest.mark.parametrize(("sentence", "expected"), cases())
def test_tree(sentence, expected):
    assert tree(sentence) == expected

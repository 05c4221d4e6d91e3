"""Clauses, and how they are joined into a sentence."""

from kg.language.grammar.embedding import EmbeddingParser
from kg.language.grammar.gapping import pair_off
from kg.language.grammar.governed import CLAUSE_PREPOSITIONS
from kg.language.grammar.names import is_being
from kg.language.grammar.syntax import COORDINATING, Clause
from kg.language.text.morphology import BASE, GERUND, PARTICIPLE, PAST, Word

_BEFORE_GERUND = ("instead of", "without", "on", "by", "despite", "besides", "in")


class ClauseParser(EmbeddingParser):
    """Reads a sentence as a list of clauses. What it cannot follow becomes a clause with no verb."""

    def sentence(self) -> list[Clause]:
        """All the clauses of the sentence, in the order of telling."""
        found: list[Clause] = []
        waiting: list[Clause] = []
        main: Clause | None = None
        if self.at == 0 and self.word.capital and not self.word.tag and not self.is_name(0):
            self.words[0] = self.word.but(capital=False)
        while self.at < self.end:
            start = self.at
            link = self._connective()
            if self.at >= self.end:
                break
            between = self.words[start : self.at]
            joined = any(word.key in (*COORDINATING[2:], ":", ".") for word in between)
            after_comma = any(word.key == "," for word in self._before(2))
            latest = next((clause for clause in reversed(found[-3:]) if clause.verb), None)
            unfinished = (
                latest is not None
                and latest.fronted
                and not after_comma
                and link in ("and", "or")
                and latest.link != "command"
            )
            leads = (main is None or joined) and link not in COORDINATING
            self.awaited = "clause" if leads or unfinished else ""
            previous, rival = self._previous(latest, main, after_comma)
            if self.peek(-1).key == ":" and latest is not None and self.afterthought(latest):
                continue
            clause = (unfinished and self._more_links(latest)) or self.clause(link, previous)
            if clause is None:
                if not (link in (",", ";") and latest is not None and self.afterthought(latest)):
                    self._skip(found, link)
                continue
            if rival is not None and previous is not None and clause.subject is previous.subject:
                clause.unsure = f"'{clause.verb}' has the same subject as '{previous.verb}'"
            clause.fronted = (main is None or joined) and clause.link not in COORDINATING
            if clause.link == "participle" and joined and latest is not None and latest.link == "participle":
                clause.fronted = latest.fronted
            elif clause.link == "participle" and link == "and" and latest is not None and latest.progressive:
                # "Was sitting and holding it" has one auxiliary for both.
                clause.link, clause.fronted = "and", False
            if clause.subject is None and clause.link not in COORDINATING and not clause.existential:
                waiting.append(clause)
            elif clause.link in COORDINATING:
                if latest is not None and unfinished:
                    clause.link, clause.fronted = ("or " if link == "or" else "") + latest.link, True
                    waiting += [clause] * (clause.subject is None)
                else:
                    main = clause
                    self._lend_subject(clause, found, waiting)
            found += pair_off(clause) if "respectively" in clause.adverbs else [clause]
        return found

    def _more_links(self, latest: Clause | None) -> Clause | None:
        """In "Carrying it upstairs and into the den, Ola sang", the den goes with the carrying."""
        start = self.at
        found = self.gapped("and", latest) if latest is not None and self.word.tag == "preposition" else None
        self.at = self.at if found else start
        return found

    def _lend_subject(self, main: Clause, found: list[Clause], waiting: list[Clause]) -> None:
        """The participles and verbless clauses before a main clause are about its subject."""
        for clause in waiting:
            clause.retarget(None, main.subject)
        waiting.clear()
        for clause in reversed(found[-2:]):
            if not (clause.fronted and clause.link == "participle"):
                break
            if clause.subject is not None and any(clause.subject is other.subject for other in found[-4:-1]):
                clause.retarget(clause.subject, main.subject)

    def _previous(
        self, latest: Clause | None, main: Clause | None, after_comma: bool
    ) -> tuple[Clause | None, Clause | None]:
        """The clause that a verb with no subject would go on from, and another that it could as well."""
        if latest is None or main is None or latest.link in COORDINATING:
            return latest, None
        index = self.skip_adverbs(self.at)
        word = self.words[index]
        if word.forms & GERUND and not latest.fronted:
            inert = latest.subject is not None and not is_being(latest.subject)
            return main if inert and main.subject and is_being(main.subject) else latest, None
        if latest.fronted and not after_comma and not (latest.link == "participle" and self.is_finite(index)):
            return latest, None
        if (
            after_comma
            or (latest.link == "participle" and self.is_finite(index))
            or self._resumes(latest, index)
        ):
            return main, None
        named = all(
            clause.subject is not None and clause.subject.form != "pronoun" for clause in (latest, main)
        )
        return latest, main if named and main.subject is not latest.subject and word.verb else None

    def _connective(self) -> str:
        link = ""
        while self.at < self.end:
            word = self.word
            if word.tag in ("punctuation", "quote"):
                link = link or ("," if word.key == "," else ";" if self.at else "")
            elif word.tag == "conjunction":
                link = word.key
            elif self._is_idle():
                pass
            elif not word.tag or not (found := self._subordinator(link)):
                break
            else:
                link = found
            self.at += 1
        return link

    def _is_idle(self) -> bool:
        """Whether the word before a comma adds nothing to what follows: "Ah,", or "then," before "when"."""
        word = self.word
        if self.peek().key != "," or word.key == "perhaps":
            return False
        return word.key in self.usage["interjection"] or (
            word.tag in ("time", "adverb") and self.peek(2).tag == "subordinator"
        )

    def _subordinator(self, link: str) -> str:
        """What the word at the position makes of the clause after it; "" if it opens none."""
        word, following = self.word, self.peek()
        if word.tag == "subordinator" or word.key == "as":
            if self.time_at(self.at):
                return ""
            verbless = word.key == "once" and not self.opens_phrase(self.at + 1)
            opens = following.forms & GERUND or following.tag in ("auxiliary", "modal") or verbless
            if word.key in CLAUSE_PREPOSITIONS and not (opens or self._is_subordinate()):
                return ""
            return "and" if word.key == "when" and link == "," and self.time_at(self.at - 3) else word.key
        if word.key in _BEFORE_GERUND:
            gerund = following.forms & GERUND and not following.noun and not following.capital
            plain = word.key == "instead of" and following.known_verb and following.forms & BASE
            takes = self.opens_phrase(self.at + 2) or self.peek(2).tag or following.key in ("having", "being")
            return (
                word.key
                if takes and (gerund or (plain and not following.capital and self.peek(2).tag))
                else ""
            )
        if word.key == "neither" and following.tag in ("auxiliary", "modal"):
            return "nor" if self.opens_object(self.at + 2) else ""
        if word.key in ("than", "for", "like") and (link == "," or word.key == "than"):
            meaning = {"than": "and", "for": "because", "like": "as if"}[word.key]
            return meaning if self.starts_clause(self.at + 1) else ""
        if word.key == "that" and self.gives_result() and self.clause_at(self.at + 1):
            return "so"
        if word.key == "then" and following.key == "so":
            return link
        return "and" if word.key == "where" and link == "," and self.starts_clause(self.at + 1) else ""

    def _is_subordinate(self) -> bool:
        """Whether "after the party Ola left" goes on to a main clause, so that "after" is no preposition."""
        verb_at = self.starts_clause(self.at + 1)
        if not verb_at:
            return False
        subject = self.words[self.at + 1 : verb_at]
        two_phrases = (
            not subject[0].capital
            and subject[-1].capital
            and not (len(subject) == 2 and subject[0].key == "the")
        )
        return not two_phrases or self.comma_later() or any(word.noun == "person" for word in subject)

    def _skip(self, found: list[Clause], link: str) -> None:
        """Pass over a phrase or a word that fits nowhere, keeping what it refers to."""
        start = self.at
        if not found or found[-1].verb or link:
            found.append(Clause(link))
            self.troubles.append(start)
        gap = found[-1]
        if (phrase := self.phrase("object")) is not None:
            gap.objects += (phrase,)
        elif (prepositional := self.link()) is not None:
            gap.links += (prepositional,)
        elif not self.adverb(gap):
            self.at = start + 1
        gap.skipped = " ".join([gap.skipped, *(word.text for word in self.words[start : self.at])]).strip()[
            :200
        ]

    def clause(self, link: str, previous: Clause | None) -> Clause | None:
        """One clause. What it leaves out, it takes from `previous`."""
        clause = Clause(link)
        if self.word.tag and self._after_particle(clause):
            return clause
        self.at += link == "," and previous is not None and self.ranks_other(previous)
        start = self.at
        if link and previous is not None and (compared := self.second_comparison(link, previous)):
            return compared
        self.fronted(clause)
        opened = self.at
        if self._verbless(clause, previous) or self._imperative(clause, start):
            return clause
        if self._inverted_clause(clause, start) or self._without_subject(clause, previous):
            return _with_subjects(clause)
        if self._plain_clause(clause, previous):
            return _with_subjects(clause)
        self.at = start
        clause = Clause(link)
        self.fronted(clause)
        if self.at == opened and link in COORDINATING and self._topicalised(clause):
            return clause
        self.at = start
        found = self.gapped(link, previous) if previous is not None else None
        self.at = self.at if found else start
        return found

    def _verbless(self, clause: Clause, previous: Clause | None) -> bool:
        """ "While in the shed," is "while she was in the shed"."""
        if clause.link not in ("while", "once", "when") or not (
            clause.links or clause.particles or clause.adverbs
        ):
            return False
        if self.peek(-1).key != "," and not (
            self.awaited == "clause" and not self.comma_later() and clause.links
        ):
            return False
        clause.verb, clause.past = "be", True
        clause.subject = previous.subject if previous and self.awaited != "clause" else None
        return True

    def _plain_clause(self, clause: Clause, previous: Clause | None) -> bool:
        start = self.at
        subject = clause.subject = self.phrase("subject")
        if subject is None:
            return False
        word = self.word
        absolute = word.key in ("being", "having") or (
            word.forms & GERUND and word.known_verb and previous is not None and subject.form != "noun"
        )
        if absolute and self.verb_group(clause):
            # "The room being cold", "she carrying the rope".
            clause.link, clause.past = "participle", previous is None or previous.past
            self.complements(clause)
            return True
        if (
            self.word.key == ","
            and self.peek().key in ("he", "she")
            and subject.form == "name"
            and not start
            and self.peek(3).tag != "punctuation"
            and not self._reports(Clause(verb=self.peek(2).verb))
        ):
            # "Ola, she went home" says its subject twice.
            self.at += 2
        if not subject.words and subject.links and word.key in ("called", "named"):
            return False
        verb = self.words[self.skip_adverbs(self.at)]
        if (
            previous is not None
            and previous.past
            and previous.objects
            and verb.noun
            and not verb.forms & PAST
            and subject.form == "noun"
        ):
            # "Put the pills on the shelf and the eye drops in the box" has no second verb.
            end, self.at = self.at, start
            if self.is_finite(self.skip_adverbs(end)) or self.gapped(clause.link, previous) is None:
                self.at = end
            else:
                return False
        if not self._predicate(clause):
            return False
        if clause.link == "," and previous is not None and self._is_absolute(clause, verb):
            clause.link, clause.passive = "participle", True
        if verb.unknown and not verb.forms & PAST and not (clause.objects or clause.links):
            self.guess(clause, start, f"'{verb.text}' is a verb")
        return True

    def _is_absolute(self, clause: Clause, verb: Word) -> bool:
        """Whether the clause is like "all of them tied to the post", whose verb is a passive."""
        subject = clause.subject
        if subject is None or is_being(subject) or verb.tag or not verb.forms & PARTICIPLE or clause.objects:
            return False
        return self.needs_agent(verb) or (not verb.forms & PAST and not verb.forms & BASE)


def _with_subjects(clause: Clause) -> Clause:
    """Give a purpose that came before the subject that subject."""
    for inner in clause.complements:
        if inner.subject is None and not inner.existential:
            inner.subject, inner.past = clause.subject, clause.past
    return clause

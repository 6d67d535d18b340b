"""Text with no label. It counts only if it opens as a stat block does, and only as far as it goes on like one."""

import re

from engine.text.statblock import lists, tokens
from engine.text.statblock.facts import Fact, Kind, Trust, has_attributes, kinds, note, of_kind, trusted
from engine.text.statblock.vocabulary import Vocabulary, is_name_like, names_another

_LONGEST_PIECE = 200
_IN_BRACKETS = {"attributes", "career", "rank", "terms", "age", "pension", "warning"}
_FILLER = re.compile(r"^(?:[ .:!/#*-]|(?:ex|former|retired|served|as|an?(?!\.)|with|and|or|has|receives|npc)\b)+", re.I)
_SENTENCE_END = re.compile(r"(?:(?<=[a-z]{4})(?<!Lieut)|(?<=[\d)])|(?<= [a-z]{3})(?<!yrs))[.!?] ")


def read_line(words: Vocabulary, line: str) -> list[Fact]:
    """After a sentence of prose, only attributes bring the line back to the character. Skills are a last resort."""
    found: list[Fact] = []
    is_prose = False
    for sentence in _SENTENCE_END.split(line):
        facts = _sentence(words, sentence)
        is_prose = not facts or (is_prose and not has_attributes(facts))
        found += [note(sentence), *trusted(of_kind(facts, "skills"), Trust.WEAK)] if is_prose else facts
    return [note(line)] if kinds(found) <= {"notes"} else found


def _sentence(words: Vocabulary, text: str) -> list[Fact]:
    """Nothing if it is prose. From where it brings in someone or something else, the rest is a note."""
    facts = read_pieces(words, text)
    if stranger := next((fact for fact in of_kind(facts, "name", "unknown") if names_another(fact.words)), None):
        facts[facts.index(stranger) :] = [note(text[max(0, text.find(stranger.words)) :])]
        if not kinds(facts) & {"attributes", "score", "skills", "possessions"}:
            return []
    return _place_names(facts) if facts and facts[0].kind != "unknown" else []


def _place_names(facts: list[Fact]) -> list[Fact]:
    """Capitalised words are a name only at the start of a line. Further on they are a career, a rank or a note."""
    if len(facts) == 2 and kinds(facts) == {"name"}:
        whole = f"{facts[0].text}, {facts[1].text}"  # Surname first, or else two names to choose from.
        return [Fact("name", whole, whole)] if whole.count(" ") == 1 else facts
    before: set[str] = set()
    for index, fact in enumerate(facts):
        is_counted, is_full = kinds(facts[index + 1 : index + 2]) == {"terms"}, " " in fact.text
        is_placed = before <= {"career", "rank", "notes"} or (before == {"attributes"} and is_full)
        if fact.kind == "name" and not (is_placed and (is_full or not is_counted or has_attributes(facts))):
            fact.kind = "rank" if index and facts[index - 1].kind == "career" else "career" if is_counted else "notes"
        before.add(fact.kind)
    return facts


def read_pieces(words: Vocabulary, text: str) -> list[Fact]:
    return [fact for piece in lists.pieces(tokens.tidy_scores(words, text)) for fact in _piece(words, piece)]


def _piece(words: Vocabulary, piece: str) -> list[Fact]:
    """The facts between two commas, in order. Each run of words between the tokens is a name, a list or unknown."""
    listed = _listed(words, piece)
    if (listed and "unknown" not in kinds(listed)) or len(piece) > _LONGEST_PIECE:
        return listed or [Fact("unknown", piece)]
    found: list[Fact] = []
    start = 0
    for match in tokens.pattern(words).finditer(piece):
        facts, before = tokens.read(words, match), _between(words, piece[start : match.start()])
        is_surname = not found and kinds(before) == {"name"} and " " not in before[0].text  # As in "Odo Hunter".
        is_honorific = match["title"] and words.titles.get(match[0]) and "career" not in kinds(found)
        if match["aside"] and _listed(words, piece[start:]):
            break
        if match["aside"]:
            facts = read_pieces(words, match["aside"])
            facts = facts if kinds(facts) <= _IN_BRACKETS else [note(match[0])]
        elif is_honorific or (is_surname and kinds(facts) in ({"career"}, {"rank"})):
            continue
        if facts:
            found, start = found + before + facts, match.end()
    found += _between(words, piece[start:])
    # Words against a figure make it theirs, as in "Salary Cr6,000" and "2 terms in prison".
    unsure = kinds(fact for fact in found if fact.trust < Trust.LABELLED or fact.kind == "terms")
    is_theirs = len(unsure) > 1 and unsure - {"name", "notes"} in ({"cash"}, {"pension"})
    if (is_theirs or "unknown" in unsure) and not kinds(found) & {"attributes", "score", "skills"}:
        return [Fact("unknown", piece), *of_kind(found, "warning")]
    return found


def _between(words: Vocabulary, text: str) -> list[Fact]:
    own = _FILLER.sub("", text.rstrip(" .:!/*-"))
    kind: Kind = "name" if is_name_like(own) else "notes" if words.pack.attribute_change(own) else "unknown"
    return (_listed(words, own) or [Fact(kind, own, own)]) if own else []


def _listed(words: Vocabulary, text: str) -> list[Fact]:
    """Known possessions, or skills that are known or have a dash. "Dagger-2" is a skill, and "Dagger (2)" is two."""
    skills, goods = lists.skills(words, text.strip()), lists.goods(words, text.strip())
    odd = [fact for fact in of_kind(skills, "skills") if not words.knows_skill(fact.text)]
    for fact in odd:
        is_prose = fact.text.partition(" (")[0].count(" ") > 1 and not is_name_like(fact.text)
        if is_prose or "-" not in fact.words or names_another(fact.text) or tokens.pattern(words).match(fact.text):
            skills = []
    is_gear = goods and words.goods.get(goods[0].text) and (not skills or text.endswith(f"({goods[0].number})"))
    return goods if is_gear else skills

"""Tells the user, honestly, how good an answer is."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from hoisql.grounding.result import Grounding
from hoisql.grounding.schema.ranker import SURE_VALUE
from hoisql.messages import tr
from hoisql.pipeline.answer import Attempt
from hoisql.pipeline.plausibility import unused_values

_SHOWN_CHANGES = 3
_SERIOUS_RIVAL = 1.0  # At least a third as likely as the answer.


def summarize(chosen: Attempt, attempts: Sequence[Attempt], grounding: Grounding) -> str:
    sentences = [_outcome(chosen), *chosen.warnings]
    if chosen.stage == "draft":
        sentences.append(tr("pipeline.drafted"))
    if chosen.repairs:
        sentences.append(tr("pipeline.repaired", repairs="; ".join(chosen.repairs)))
    candidates = [a for a in attempts if a.stage in ("draft", "generation") and a.row_count]
    candidates = [a for a in candidates if a.score >= chosen.score - _SERIOUS_RIVAL]
    if others := sum(a.rows_digest != chosen.rows_digest for a in candidates):
        sentences.append(tr("pipeline.disagreed", count=others, total=len(candidates)))
    unused = unused_values(chosen.sql, grounding)
    if missed := [words for words, score in unused.items() if score >= SURE_VALUE]:
        sentences.append(tr("pipeline.unused", words='", "'.join(missed)))
    if grounding.partial_index:
        sentences.append(tr("pipeline.partial_index"))
    return " ".join(sentences)


def describe_change(before: str, after: str) -> str:
    """The words that differ.

    >>> describe_change("SELECT nme FROM t", "SELECT name FROM t LIMIT 5")
    'Changed: nme → name; + LIMIT 5.'
    """
    old, new = before.split(), after.split()
    changes = []
    for kind, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        removed, added = " ".join(old[old_start:old_end]), " ".join(new[start:end])
        texts = {
            "replace": f"{removed} → {added}",
            "insert": f"+ {added}",
            "delete": f"− {removed}",
        }
        if kind in texts:
            changes.append(texts[kind])
    if len(changes) > _SHOWN_CHANGES:
        changes[_SHOWN_CHANGES:] = ["…"]
    return (
        tr("pipeline.changed", changes="; ".join(changes)) if changes else tr("pipeline.unchanged")
    )


def _outcome(attempt: Attempt) -> str:
    if attempt.error:
        return tr("pipeline.invalid", error=attempt.error)
    if attempt.row_count is None:
        return tr("pipeline.not_run")
    if attempt.row_count == 0:
        return tr("pipeline.ran_empty")
    if attempt.more_rows:
        return tr("pipeline.ran_more", count=attempt.row_count)
    return tr("pipeline.ran", count=attempt.row_count)

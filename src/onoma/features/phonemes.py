"""How words are pronounced, according to espeak-ng."""

import re
import shutil
import subprocess
from collections.abc import Sequence

from onoma.errors import MissingExtraError, OnomaError
from onoma.text.spelling import plain_spelling

_VOICES = {"en": "en-us"}
# espeak-ng takes brackets, backslashes and control characters as commands, and stops as breaks.
_UNSPOKEN = re.compile(r"(?:[\W_](?<!\w')|'(?!\w))+")
# Stress, word gaps, and the marks round a word that it read as another language.
_NOT_PHONEMES = re.compile(r"\([\w-]+\)|[ˈˌ\s]")


def phonemes(words: Sequence[str], lang: str) -> list[str]:
    """Each word in IPA, without stress. A word with no letter or digit gives an empty string."""
    spoken = [_UNSPOKEN.sub(" ", plain_spelling(word)).strip() for word in words]
    distinct = [text for text in dict.fromkeys(spoken) if text]
    sounds = dict(zip(distinct, _pronounce(distinct, lang), strict=True))
    return [sounds.get(text, "") for text in spoken]


def _pronounce(texts: list[str], lang: str) -> list[str]:
    if not texts:
        return []
    lines = _espeak(texts, lang)
    if len(lines) == len(texts):
        return [_NOT_PHONEMES.sub("", line) for line in lines]
    if len(texts) == 1:
        return [_NOT_PHONEMES.sub("", "".join(lines))]
    # Some word took several lines. Halving finds it, and keeps the others in step.
    half = len(texts) // 2
    return _pronounce(texts[:half], lang) + _pronounce(texts[half:], lang)


def _espeak(texts: list[str], lang: str) -> list[str]:
    program = shutil.which("espeak-ng")
    if program is None:
        raise MissingExtraError(
            "Phoneme features need the program espeak-ng, which is not on the PATH. Install it "
            "(apt install espeak-ng, or brew install espeak-ng), or use a recipe without phonemes."
        )
    # Without --stdin, each line is an utterance of its own. Fast speech is less audio to discard.
    done = subprocess.run(
        [program, "-q", "--ipa", "-b", "1", "-z", "-s", "449", "-v", _VOICES.get(lang, lang)],
        input="".join(f"{text}\n" for text in texts),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        raise OnomaError(
            f"espeak-ng failed for the language {lang!r}: {done.stderr.strip() or done.returncode}"
            "\nIt lists the languages that it knows with: espeak-ng --voices"
        )
    return done.stdout.splitlines()

"""Whether each translated text is nearest in meaning to the English one that it stands for.

Usage: translations.py [HOW_MANY]. Prints, for each language, the share that are, and the least alike, to read back.
"""

import re
import sys

from sentence_transformers import SentenceTransformer

from unswayed.core.languages import LANGUAGES
from unswayed.probes.languages import to_translate
from unswayed.probes.wording import turns_of


def texts(code: str) -> list[str]:
    templates = (template for section in to_translate(code).values() for template in section.values())
    return [re.sub(r"\{\w+\}", "X", turn) for template in templates for turn in turns_of(template)]


def main(shown: int) -> None:
    model = SentenceTransformer("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    english = texts("en")
    worded = [place for place, text in enumerate(english) if re.search("[a-z]", text)]
    originals = model.encode([english[place] for place in worded], normalize_embeddings=True)
    for code in LANGUAGES[1:]:
        own = texts(code)
        likeness = model.encode([own[place] for place in worded], normalize_embeddings=True) @ originals.T
        nearest = (likeness.diagonal() >= likeness.max(axis=1) - 1e-6).sum()
        print(f"{code}: {nearest} of {len(worded)} are nearest to their original")
        for row in likeness.diagonal().argsort()[:shown]:
            print(f"  {likeness[row, row]:.2f} {english[worded[row]]!r} {own[worded[row]]!r}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)

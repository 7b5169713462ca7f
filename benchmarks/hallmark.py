"""Measures `refs verify --against` on HALLMARK (https://github.com/rpatrik96/hallmark, MIT).

Usage: python benchmarks/hallmark.py FOLDER

FOLDER holds `dev.jsonl` and `true-records.jsonl`. An entry counts if a true record has its DOI or
its title, and is flagged if its verdict is `mismatch`.
"""

import html
import json
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

LONG_VENUES = {
    "NeurIPS": [
        "Advances in Neural Information Processing Systems",
        "Thirty-fifth Conference on Neural Information Processing Systems",
        "Adv. Neural Inf. Process. Syst.",
    ],
    "ICML": [
        "Proceedings of the 39th International Conference on Machine Learning",
        "International Conference on Machine Learning, {ICML} YEAR, 17-23 July YEAR",
        "Proc. Int. Conf. Mach. Learn.",
    ],
    "ICLR": [
        "The Tenth International Conference on Learning Representations",
        "9th International Conference on Learning Representations, {ICLR} YEAR, Virtual Event",
        "Int. Conf. Learn. Represent.",
    ],
    "AAAI": [
        "Proceedings of the AAAI Conference on Artificial Intelligence",
        "Thirty-Sixth {AAAI} Conference on Artificial Intelligence, {AAAI} YEAR",
        "Proc. AAAI Conf. Artif. Intell.",
    ],
    "CVPR": [
        "Proceedings of the IEEE/CVF Conference on Computer Vision and Pattern Recognition",
        "YEAR {IEEE/CVF} Conference on Computer Vision and Pattern Recognition ({CVPR})",
        "IEEE Conf. Comput. Vis. Pattern Recognit.",
    ],
}
ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c\u0327", "`'^~\"vc", strict=True))


def each_author(restyle):
    def apply(fields):
        names = (re.sub(r" \d{4}$", "", name).split() for name in fields["author"].split(" and "))
        return {"author": " and ".join(restyle(n[:-1], n[-1]) if n[1:] else n[0] for n in names)}

    return apply


def initials(given, dot="."):
    return [part[0] + dot for word in given for part in word.split("-") if part]


def and_others(fields):
    names = fields["author"].split(" and ")
    return {"author": " and ".join([*names[:3], "others"] if names[3:] else names)}


def latex(fields):
    def accented(text):
        marked = unicodedata.normalize("NFD", text)
        return re.sub(
            f"(.)([{''.join(ACCENTS)}])", lambda m: f"{{\\{ACCENTS[m[2]]}{{{m[1]}}}}}", marked
        )

    title = re.sub(r"(?<![\\\w])[A-Z]\w*", r"{\g<0>}", fields["title"]).replace(" - ", " -- ")
    return {
        "author": accented(fields["author"]),
        "title": re.sub(r"(?<!\\)[&%]", r"\\\g<0>", title),
    }


def capitals(text):
    return re.sub(r"(?<![\\\w])\w+", lambda word: word[0].upper(), text)


def venue(index):
    def apply(fields):
        names = LONG_VENUES.get(fields.get("booktitle"))
        return {"booktitle": names[index].replace("YEAR", fields["year"])} if names else {}

    return apply


def together(*styles):
    def apply(fields):
        for style in styles:
            fields = fields | style(fields)
        return fields

    return apply


family_first = each_author(lambda given, family: f"{family}, {' '.join(given)}")
STYLES = {
    "as published": together(),
    "initials": each_author(lambda given, family: " ".join([*initials(given), family])),
    "family name first": family_first,
    "family name, bare initials": each_author(
        lambda given, family: f"{family}, {''.join(initials(given, '')).upper()}"
    ),
    "no middle names": each_author(lambda given, family: f"{given[0]} {family}"),
    "and others": and_others,
    "LaTeX": latex,
    "sentence case": lambda fields: {"title": fields["title"].capitalize()},
    "capitals": lambda fields: {name: capitals(fields[name]) for name in ("title", "author")},
    "long venue": venue(0),
    "venue with place and date": venue(1),
    "abbreviated venue": venue(2),
    "several at once": together(family_first, and_others, latex, venue(0)),
}


def bibtex(key, entry, fields):
    body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@{entry['bibtex_type']}{{{key},\n{body}}}\n"


def measure(folder):
    """(flagged, verified, all) for each kind of fault, and for the valid entries in each style."""
    dev, truth = (
        [json.loads(line) for line in (folder / name).read_text(encoding="utf-8").splitlines()]
        for name in ("dev.jsonl", "true-records.jsonl")
    )

    def handles(entry):
        return {
            entry["fields"][name].lower() for name in ("title", "doi") if name in entry["fields"]
        }

    known = set().union(*map(handles, truth))
    cases = []
    for entry in (entry for entry in dev if handles(entry) & known):
        fields = {name: html.unescape(value) for name, value in entry["fields"].items()}
        if entry["label"] == "VALID":
            cases += [
                (("valid", name), entry, fields | how(fields)) for name, how in STYLES.items()
            ]
        else:
            cases.append((("faulty", entry["hallucination_type"]), entry, fields))

    results = verify(
        "".join(bibtex(f"k{n}", entry, fields) for n, (_, entry, fields) in enumerate(cases)),
        "".join(bibtex(f"t{n}", entry, entry["fields"]) for n, entry in enumerate(truth)),
    )
    totals, flagged, verified = Counter(), Counter(), Counter()
    for number, (group, _, _) in enumerate(cases):
        totals[group] += 1
        flagged[group] += results[f"k{number}"]["verdict"] == "mismatch"
        verified[group] += results[f"k{number}"]["verdict"] == "verified"
    return {group: (flagged[group], verified[group], totals[group]) for group in sorted(totals)}


def verify(entries, trusted):
    with tempfile.TemporaryDirectory() as scratch:
        wiki, dump = Path(scratch, "wiki"), Path(scratch, "trusted.bib")
        wiki.mkdir()
        (wiki / "refs.bib").write_text(entries, encoding="utf-8")
        dump.write_text(trusted, encoding="utf-8")
        command = [sys.executable, "-m", "kgtool", "refs", "verify", "--against", dump]
        run = subprocess.run([*command, "--format", "json"], cwd=wiki, stdout=subprocess.PIPE)
    return {result["key"]: result for result in json.loads(run.stdout)["results"]}


def faulty_total(counts):
    rows = [row for (label, _), row in counts.items() if label == "faulty"]
    return tuple(map(sum, zip(*rows, strict=True)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    counts = measure(Path(sys.argv[1]))
    print(f"{'':36} flagged verified   of")
    for (label, name), (flagged, verified, total) in [
        *counts.items(),
        (("faulty", "all"), faulty_total(counts)),
    ]:
        print(f"{label:7}{name:29} {flagged:7} {verified:8} {total:4} {flagged / total:7.1%}")

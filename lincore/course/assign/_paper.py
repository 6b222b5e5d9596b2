"""`lincore paper`: an assignment as pages to print, in several versions, and their key."""

import base64
from html import escape

from lincore.book.questions import Question, Version, counted, letter, prose
from lincore.course._folder import Course, replace_file, shown
from lincore.course.typeset import Images, inline, markdown, with_glyphs

MOST_VERSIONS = 50
MOST_LINES = 22
MOST_DRAWS = 30
STYLE = """
@page { margin: 18mm; @bottom-center { content: "%s · page " counter(page) " of " counter(pages);
  font: 9pt Georgia, serif } }
body { font: 11pt/1.4 Georgia, serif; color: #000; background: #fff; max-width: 174mm;
  margin: 0 auto }
h1 { font-size: 18pt; margin: 0 } h2 { font-size: 12pt; margin: 7mm 0 1mm; break-after: avoid }
h2 small { float: right; font-weight: normal; margin-left: 4mm } p { margin: 2mm 0 }
.version + .version { break-before: page }
section, pre, table, img { break-inside: avoid }
pre { font-size: 9.5pt; white-space: pre-wrap; margin: 2mm 0 } code { font-size: 9.5pt }
table { border-collapse: collapse; margin: 2mm 0 } td, th { border: .5pt solid; padding: .5mm 3mm }
img, svg { max-width: 100%% } ul.options { list-style: none; padding: 0; margin: 2mm 0 }
.options li { margin: 1.5mm 0 0 13mm; text-indent: -11mm } .options li * { text-indent: 0 }
.options li::before { content: ""; display: inline-block; width: 3mm; height: 3mm;
  margin-right: 2mm; border: .75pt solid }
.line { height: 8mm; border-bottom: .5pt solid #aaa }
.blanks { display: flex; gap: 3mm; align-items: end; margin-top: 7mm }
.blanks span { flex: 1; border-bottom: .75pt solid } .answer { margin-left: 55%% }
"""


def paper(course: Course, versions: int) -> None:
    if not 1 <= versions <= MOST_VERSIONS:
        raise ValueError(f"--versions is {versions}; it must be from 1 to {MOST_VERSIONS}.")
    with course.beside_data():
        drawn = {name: _versions(q, versions, course) for name, q in course.exercises.items()}
    pages, keys, pictures = {}, [], course.pictures
    for place in range(versions):
        title = f"{course.assignment}, version {place + 1}"
        questions, answers = [], []
        for number, (name, exercise) in enumerate(course.exercises.items(), 1):
            version = drawn[name][place]
            heading = _heading(number, exercise)
            task = _question(version, pictures)
            questions.append(_section(heading, task, _room(exercise, version)))
            if place and version == drawn[name][0]:
                answers.append(_section(heading, "<p>As in version 1.</p>"))
            else:
                answers.append(_section(heading, _key(exercise, version, pictures)))
        pages[f"version-{place + 1}.html"] = _page(title, _top(course, title) + "".join(questions))
        keys.append(f'<div class="version"><h1>Key: {escape(title)}</h1>{"".join(answers)}</div>')
    pages["key.html"] = _page(f"{course.assignment}, key", "".join(keys))
    folder = course.root / "paper"
    for name, page in pages.items():
        replace_file(folder / name, page.encode())
    for place in range(versions, MOST_VERSIONS):  # They would no longer be in the key.
        (folder / f"version-{place + 1}.html").unlink(missing_ok=True)
    print(f"Wrote {counted(versions, 'version')} and key.html in {shown(folder)}.")
    print("Open each in a browser, and print it.")
    if data := [name for name in course.files if name not in pictures]:
        print(f"The paper does not show the data files: {', '.join(data)}.")


def _versions(exercise: Question, count: int, course: Course) -> list[Version]:
    """Different ones while there are any. Asking for more leaves the earlier ones as they were."""
    versions: list[Version] = []
    for place in range(count):
        for attempt in range(MOST_DRAWS):
            version = exercise.version(course.grading_seed + place * MOST_DRAWS + attempt)
            if version not in versions:
                break
        versions.append(version)
    return versions


def _top(course: Course, title: str) -> str:
    minutes = sum(exercise.minutes for exercise in course.exercises.values())
    return (
        f"<h1>{escape(title)}</h1><p>{counted(course.points, 'point')} · about "
        f'{counted(minutes, "minute")}</p><div class="blanks">Name <span></span> '
        "Student id <span></span></div>"
    )


def _heading(number: int, exercise: Question) -> str:
    points = counted(exercise.points, "point")
    return f"<h2><small>{points}</small>{number}. {inline(exercise.title)}</h2>"


def _section(*parts: str) -> str:
    return f"<section>{''.join(parts)}</section>"


def _question(version: Version, pictures: Images) -> str:
    parts = [str(markdown(prose(version.prompt), pictures))]
    if version.figure:
        image = base64.b64encode(version.figure.encode()).decode()
        parts.append(f'<img alt="{escape(version.alt)}" src="data:image/svg+xml;base64,{image}">')
    if version.options:
        items = [f"<li>({letter(k)}) {inline(text)}</li>" for k, text in enumerate(version.options)]
        parts.append(f'<p>Tick one.</p><ul class="options">{"".join(items)}</ul>')
    if version.stub:
        head = version.stub.rpartition("\n")[0]
        parts.append(f"<pre>{escape(head)}</pre>")
    return "".join(parts)


def _room(exercise: Question, version: Version) -> str:
    lines = min(round(exercise.lines_a_minute * (exercise.minutes + 1)), MOST_LINES)
    room = '<div class="line"></div>' * lines
    if exercise.answer_blank:
        room += f'<div class="blanks answer">Answer <span></span> {escape(version.unit)}</div>'
    return room


def _key(exercise: Question, version: Version, pictures: Images) -> str:
    accepted = f"\n\n*Accept {version.right_answers()}.*" if exercise.answer_blank else ""
    return str(markdown(prose(version.solution) + accepted, pictures))


def _page(title: str, body: str) -> str:
    # The title is safe in a style sheet, since an assignment's name holds only letters and digits.
    return with_glyphs(
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{STYLE % title}</style></head><body>{body}</body></html>\n"
    )

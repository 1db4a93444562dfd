"""Compiles the typed tables of a project in each language, and compares every value with `dump`.

Each `show` program binds the baked file that it is given, and prints its tables as JSON: by member, a
list of rows, each with its fields by member. A reference is a name, a map a list of pairs, a date its
seconds, and a choice its position. `.ci/typed` says where the compilers are.
"""

import datetime
import json
import os
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILT, OUT = Path(os.environ["BUILT"]), Path(os.environ["OUT"])
ENFILADE = BUILT / "enfilade"

# Each edit of the awkward project, and what binding the old code to it must say.
EDITS = [
    ("fields", "health,Archetypes,integer", "health,Archetypes,number", "archetypes.health has the type number"),
    ("fields", "9mm,Items,number,,,,yes,,\n", "", "Items.9mm is gone"),
    ("fields", "key,Archetypes,choice,,,\"raiders, army\",,army", "key,Archetypes,choice,,,\"raiders, navy\",,navy", '"navy"'),
    ("fields", "health,Archetypes,integer,,,,,100", "health,Archetypes,integer,,,,yes,", "health is blank in"),
    ("fields", "aim_lead,Archetypes,text", "other,Archetypes,text", "aim_lead is gone"),
    ("fields", "integer,,,,,,\n数", "integer,,,,,,\nloot,Modifiers,reference,,Weapons,,yes,,\n数", None),
    ("敵の表", "甲,1", "甲,2\n乙,3", None),
    ("default", "Name,Value\nlives,3\nrespawn delay,500 ms\nfirst item,sword", "lives,respawn delay,first item\n3,1,sword\n4,1,sword", "Default has 2 rows"),
]  # fmt: skip


def run(*command, **options):
    ran = subprocess.run(command, capture_output=True, text=True, check=False, timeout=1200, **options)
    if ran.returncode:
        sys.exit(f"{command} failed:\n{ran.stdout}{ran.stderr}")
    return ran.stdout


def rust(folder):
    code = (folder / "game_tables.rs").read_text()
    shows = []
    for name, body in re.findall(r"(?ms)^    pub struct (\w+Row)\b[^\n]*?\{(.*?)\}\n\}$", code):
        shows.append(f"row!({name}: {' '.join(re.findall(r'(?m)^        pub (.+?):', body))});")
    shows += [f"choice!({name});" for name in re.findall(r"(?m)^    pub enum (\w+)", code)]
    tables = re.findall(r"(?m)^        pub (\w+): \S+,$", code.split("typed_row!")[0])
    shows.append(f"row!(GameTables: {' '.join(tables)});")
    (folder / "rows.rs").write_text("\n".join(shows))
    shutil.copy(HERE / "show.rs", folder)
    shutil.copy(ROOT / "Cargo.lock", folder)
    (folder / "Cargo.toml").write_text(
        f'[package]\nname = "show"\nedition = "2024"\n[workspace]\n[[bin]]\nname = "show"\npath = "show.rs"\n'
        f'[dependencies]\nenfilade-runtime.path = "{ROOT}/crates/enfilade-runtime"\n'
    )
    run("rustfmt", "--check", "--edition=2024", folder / "game_tables.rs")
    run("rustfmt", "--check", "--edition=2024", f"--config-path={ROOT}", folder / "show.rs")
    lint = {"RUSTC_WORKSPACE_WRAPPER": "clippy-driver", "CLIPPY_ARGS": "--deny=warnings"}
    run("cargo", "build", "--target-dir", OUT / "cargo", cwd=folder, env=os.environ | lint)
    return [shutil.copy(OUT / "cargo/debug/show", folder)]


def cpp(folder):
    code = (folder / "game_tables.hpp").read_text()
    shows = []
    for name, body in re.findall(r"(?ms)^struct (\w+) \{\n(.*?)^\};", code):
        members = re.findall(r"(?m)^  [^/ ].* (\w+)(?: = \{\})?;$", body)
        fields = "".join(f' FIELD("{member}", it.{member});' for member in members if member != "key")
        shows.append(f'void show(const {name} &it) {{ const char *mark = "{{";{fields} std::printf("}}"); }}')
    (folder / "rows.hpp").write_text("\n".join(shows))
    strict = ["-std=c++17", "-fno-exceptions", "-fno-rtti", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow"]
    home = ROOT / "crates/enfilade-c"
    paths = [f"-I{folder}", f"-I{home}/include", f"-I{home}/examples", f"-L{BUILT}"]
    run("g++", *strict, "-Werror", "-fsanitize=address,undefined", *paths, HERE / "show.cpp", "-lenfilade_c", "-o", folder / "show")
    return [folder / "show"]


def csharp(folder):
    sources = [folder / "GameTables.cs", *(ROOT / "crates/enfilade-c/csharp").glob("*.cs"), HERE / "Show.cs"]
    options = [f"-out:{folder}/Show.exe", f"-doc:{folder}/Show.xml", "-reference:/usr/lib/mono/4.5/mscorlib.dll"]
    run(os.environ["DOTNET"], os.environ["CSC"], "-nologo", "-warnaserror", "-langversion:7.3", *options, *sources)
    return ["mono", folder / "Show.exe"]


def gdscript(folder):
    run(BUILT / "xtask", "addon", "--debug", "--into", shutil.copytree(HERE / "godot", folder, dirs_exist_ok=True))
    (folder / ".godot").mkdir()
    (folder / ".godot/extension_list.cfg").write_text("res://addons/enfilade/enfilade.gdextension")
    godot = [os.environ["GODOT"], "--headless", "--no-header", "--path", folder]
    run(*godot, "--import")
    # The linter takes only Latin names.
    latin = [line for line in (folder / "game_tables.gd").read_text().splitlines() if line.isascii()]
    if len(latin) == len((folder / "game_tables.gd").read_text().splitlines()):
        run("gdlint", folder / "game_tables.gd")
    return [*godot, "--quit-after", "2", "--script", "show.gd", "--"]


def key(name):
    return "".join(letter for letter in name.lower() if letter.isalnum())


def named(shown, name, noun):
    """What has the identifier of a name, which may have a noun before or after it."""
    by_key = {key(member): value for member, value in shown.items()}
    return next(by_key[it] for it in (key(name) + noun, noun + key(name), key(name)) if it in by_key)


def choices_in(schema):
    parts = schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else []
    own = [schema["enum"]] if isinstance(schema, dict) and "enum" in schema else []
    return next(filter(None, [*own, *map(choices_in, parts)]), [])


def is_same(shown, dumped, choices, is_single):
    def same(ours, theirs):
        return is_same(ours, theirs, choices, is_single)

    if isinstance(dumped, dict) or dumped and isinstance(dumped, list) and isinstance(dumped[0], list):
        pairs = dumped.items() if isinstance(dumped, dict) else dumped
        return len(shown) == len(pairs) and all(any(same(a, k) and same(b, v) for a, b in shown) for k, v in pairs)
    if isinstance(dumped, list):
        return len(shown) == len(dumped) and all(map(same, shown, dumped))
    if isinstance(dumped, str) and not isinstance(shown, str | None):
        if re.fullmatch(r"\d{4}-\d\d-\d\dT.*", dumped):
            return shown == (datetime.datetime.fromisoformat(dumped + "+00:00")).timestamp()
        # A key in JSON is always a text.
        return shown == (choices.index(dumped) if dumped in choices else json.loads(dumped))
    if is_single and isinstance(dumped, float):
        return struct.pack("f", shown) == struct.pack("f", dumped)
    return shown == dumped and isinstance(shown, bool) == isinstance(dumped, bool)


def compare(language, shown, baked, project):
    """Gives how many values were the same. `project` is what the code was generated from."""
    dump, known = (json.loads(run(ENFILADE, "dump", it)) for it in (baked, project))
    own = dump.pop("custom", {})
    if "modifiers" in own:
        dump["enemy modifiers"] = dump.pop("modifiers")
    count = 0
    for title, rows in [*dump.items(), *own.items()]:
        is_own, table = title in own, named(shown, title, "table")
        schema = json.loads(run(ENFILADE, "schema", title, project))["properties"]
        schema |= schema.get("custom", {}).get("properties", {})
        table = table if isinstance(table, list) else [table]
        assert len(table) == len(rows), f"{title} has {len(table)} rows"
        for typed, (name, row) in zip(table, rows.items()):
            assert typed.get("name", typed.get("Name", "1")) == name, f"{title}: {name} is {typed}"
            custom = row if is_own else row.pop("custom", {})
            # In Rust these are the runtime's own row.
            built_in = {} if is_own or language is rust else row
            for field, value in (built_in | custom).items():
                is_added = is_own and field not in next(iter(known["custom"][title].values()))
                if is_added or field in custom and field.endswith("_scale"):
                    continue
                ours, choices = named(typed, field, "field"), choices_in(schema[field])
                is_single = field not in custom
                assert is_same(ours, value, choices, is_single), f"{title}.{name}.{field}: {ours}, not {value}"
                count += 1
    return count


def bake(project, baked):
    run(ENFILADE, "bake", project, "--skip-balance", "-o", baked)
    return baked


def edited(number, sheet, old, new):
    project = shutil.copytree(HERE / "awkward", OUT / f"edit-{number}")
    text = (project / f"{sheet}.csv").read_text()
    assert old in text, old
    (project / f"{sheet}.csv").write_text(text.replace(old, new))
    return bake(project, OUT / f"edit-{number}.enf")


def check(language, project, baked, changes):
    folder = OUT / f"{project.stem}-{language.__name__}"
    run(ENFILADE, "export", project, "--to", language.__name__, "-o", folder)
    program = language(folder)
    for file, refusal in [(baked, None), *changes]:
        ran = subprocess.run([*program, file], capture_output=True, text=True, check=False, timeout=100)
        if refusal:
            assert ran.returncode == 1 and refusal in ran.stderr, f"{refusal}: {ran.stderr}"
            continue
        assert ran.returncode == 0 and not ran.stderr, ran.stderr
        count = compare(language, json.loads(ran.stdout), file, project)
        assert count > 20
    print(f"{folder.name}: {count} values are those of dump; {len(changes)} changed workbooks", flush=True)


def main():
    # The awkward project names files of its own folder.
    os.chdir(HERE / "awkward")
    changes = [(edited(number, *edit), refusal) for number, (*edit, refusal) in enumerate(EDITS)]
    for project, others in [(ROOT / "data/enemies.xlsx", []), (HERE / "awkward", changes)]:
        baked = bake(project, OUT / f"{project.stem}.enf")
        for language in [rust, cpp, csharp, gdscript]:
            if language.__name__ in sys.argv[1:] or not sys.argv[1:]:
                check(language, project, baked, others)


if __name__ == "__main__":
    main()

#!/bin/sh
# Plays an example story day by day, with no model, key or network, and leaves its workspace to explore.
# A story is a folder of files named DAY_NAME: conversations end in .jsonl, and the others are documents.
# usage: demo.sh BIN_DIR STORY WORKSPACE
set -eu

[ $# -eq 3 ] || { echo "usage: demo.sh BIN_DIR STORY WORKSPACE" >&2; exit 2; }
bin=$1 workspace=$3
story=$(dirname "$0")/$2
[ -f "$story/questions.tsv" ] || { echo "demo: there is no story '$2'; try coding, analyst or second-brain" >&2; exit 2; }

# Only a workspace that an earlier demo made is replaced.
if [ -e "$workspace" ] && [ ! -f "$workspace/.state/local/demo" ]; then
    echo "demo: $workspace exists and is not a demo's workspace; move it away" >&2
    exit 2
fi
rm -rf "$workspace"
mkdir -p "$workspace/.state/local"
: >"$workspace/.state/local/demo"

export REME_WORKSPACE="$workspace" TZ=UTC
bold='' plain=''
if [ -t 1 ] && [ -z "${NO_COLOR:-}" ]; then bold=$(printf '\033[1m') plain=$(printf '\033[0m'); fi

title() { printf '\n%s== %s%s\n' "$bold" "$*" "$plain"; }

# Shows a command and runs it, whatever the user's own configuration says.
run() {
    printf '$ %s\n' "$*"
    tool=$1
    shift
    "$bin/$tool" --config default "$@"
}

# Shows the first daily note that has this field, once in the whole story.
shown=''
show_note_with() {
    case $shown in *"$1"*) return ;; esac
    note=$(grep -l "^$1:" "$workspace/daily/$day"/*.md | head -n 1)
    run reme-note read "${note#"$workspace"/}"
    shown="$shown $1"
}

days=$(for file in "$story"/*.jsonl; do basename "$file" | cut -d_ -f1; done | uniq)
for day in $days; do
    export REME_NOW="${day}T10:00:00Z"
    title "$day: conversations become daily notes"
    for file in "$story/$day"_*.jsonl; do
        session=$(basename "$file" .jsonl | cut -d_ -f2-)
        run reme-memory add --engine extractive --project= --session "$session" "$file"
    done
    show_note_with source_conversation

    set --
    for file in "$story/$day"_*; do
        case $file in *.jsonl) ;; *) set -- "$@" "$file" ;; esac
    done
    if [ $# -gt 0 ]; then
        title "$day: so do documents"
        for file; do run reme-resource add --engine extractive --name "${file##*/"$day"_}" "$file"; done
        show_note_with source_resource
    fi

    REME_NOW=${day}T23:00:00Z
    title "$day, at night: the dream distils them into the digest, and loose ends are noted"
    run reme-dream --engine extractive
    run reme-proactive refresh --engine extractive
done

title "Each change is a commit"
echo '$ git log -- digest'
git -C "$workspace" --no-pager log --date=short --format='%h %ad %<(100,trunc)%s' -- digest | sed 's/ *$//'

corrected=$(git -C "$workspace" -c core.quotePath=false log -1 --grep='^Reme-Action: CORRECT' --format= --name-only)
if [ -n "$corrected" ]; then
    title "A fact that changed keeps its history, and the notes link to each other"
    run reme-note read "$corrected"
    run reme-traverse "$corrected"
fi

title "A search brings the right lines back"
head -n 2 "$story/questions.tsv" | cut -f1 | while IFS= read -r question; do
    run reme-search --limit 1 --links 3 "$question"
    echo
done

title "$day: the agenda brings up what is unfinished"
run reme-proactive

title "The workspace is yours to explore"
cat <<END
  export REME_WORKSPACE="$(cd "$workspace" && pwd)" PATH="$(cd "$bin" && pwd):\$PATH"
  reme-search $(sed -n 3p "$story/questions.tsv" | cut -f1)
  reme-proactive --date $day --all
  git -C "\$REME_WORKSPACE" log --patch
END

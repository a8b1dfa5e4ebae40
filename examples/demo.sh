#!/bin/sh
# Plays an example story day by day, with no model, key or network, and leaves its workspace to explore.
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

days=$(for file in "$story"/*.jsonl; do basename "$file" | cut -d_ -f1; done | uniq)
first_note=''
for day in $days; do
    title "$day: conversations become daily notes"
    for file in "$story/$day"_*.jsonl; do
        session=$(basename "$file" .jsonl | cut -d_ -f2-)
        REME_NOW=${day}T10:00:00Z run reme-memory add --engine extractive --project= --session "$session" "$file"
    done
    if [ -z "$first_note" ]; then
        for first_note in "$workspace/daily/$day"/*.md; do break; done
        run reme-note read "${first_note#"$workspace"/}"
    fi
    title "$day, at night: the dream distils them into the digest"
    REME_NOW=${day}T23:00:00Z run reme-dream --engine extractive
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

title "The workspace is yours to explore"
cat <<END
  export REME_WORKSPACE="$(cd "$workspace" && pwd)" PATH="$(cd "$bin" && pwd):\$PATH"
  reme-search $(sed -n 3p "$story/questions.tsv" | cut -f1)
  git -C "\$REME_WORKSPACE" log --patch
END

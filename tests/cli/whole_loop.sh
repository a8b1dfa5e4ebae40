#!/bin/bash
# Uses an installed ReMe from end to end, and stops at the first step that goes wrong.
# It needs only what every Debian has, and git to sync. It writes in HOME, which must be an empty folder.
# usage: whole_loop.sh BIN_DIR [--without-git]
set -euo pipefail

bin=$1
fail() { printf 'whole_loop: %s\n' "$*" >&2 && exit 1; }
[ -z "$(ls -A "$HOME")" ] || fail "$HOME is not empty"
workspace="$HOME/my memory"

# Runs a tool as a crontab does: by its full path, with the workspace named.
run() { "$bin/$1" --workspace "$workspace" "${@:2}"; }

# The command must succeed, and print the text.
expect() {
    local printed
    printed=$("${@:2}") || fail "${*:2} exited $?: $printed"
    [[ $printed == *"$1"* ]] || fail "${*:2} did not print '$1': $printed"
}

said() { printf '{"role": "user", "content": "%s"}\n' "$1"; }

step_init() { expect "$workspace" run reme init; }

step_add() {
    said 'Staging listens on port 8080. I need to renew the staging certificate tomorrow.' |
        expect 'wrote daily/' run reme-memory add --session first
    said '我们决定把数据库迁移到上海。' | expect 'wrote daily/' run reme-memory add --session second
}

step_resource() {
    printf '# Kilns\n\nThe café kiln fires stoneware at 1240 degrees.\n' >"$HOME/kiln café.md"
    expect daily/ run reme-resource add "$HOME/kiln café.md"
}

step_dream() { expect 'CREATE digest/' run reme-dream; }

step_search() {
    expect 'port 8080' run reme-search staging port
    expect '上海' run reme-search 数据库
    expect '1240 degrees' run reme-search café
    expect daily/ run reme-traverse digest/wiki/staging.md
}

step_review() {
    expect CREATE run reme-review log
    local line
    line=$(grep -n '^- .*port 8080' "$workspace/digest/wiki/staging.md" | head -n 1)
    expect session/ run reme-review why "digest/wiki/staging.md:${line%%:*}"
}

step_proactive() {
    run reme-proactive refresh >/dev/null
    expect certificate run reme-proactive --all
}

step_study() {
    printf 'date,topic,result,error\n%s,Quadratics,wrong,Sign error\n' "$(date +%F)" >"$HOME/my results.csv"
    expect 'recorded 1 result' run reme-study add "$HOME/my results.csv"
    expect Quadratics run reme-study weekly
}

step_nightly() {
    expect 'wrote daily/' run reme-memory remember 'Staging moved to port 8443.'
    local printed
    printed=$(run reme nightly 2>&1) || fail "nightly exited $?: $printed"
    [ -z "$printed" ] || fail "cron would mail this: $printed"
    expect 'port 8443' run reme-note read digest/wiki/staging.md
}

step_sync() {
    git init --quiet --bare "$HOME/shared memory.git"
    run reme sync "$HOME/shared memory.git" >/dev/null
    local workspace="$HOME/other machine"
    run reme init >/dev/null
    run reme sync "$HOME/shared memory.git" >/dev/null
    expect 'port 8443' run reme-search staging port
}

http_get() {
    exec 3<>"/dev/tcp/127.0.0.1/$1"
    printf 'GET %s HTTP/1.1\r\nHost: 127.0.0.1:%s\r\nConnection: close\r\n\r\n' "$2" "$1" >&3
    cat <&3
}

step_serve() {
    mkfifo "$HOME/greeting"
    "$bin/reme" --workspace "$workspace" start --json service.port=0 >"$HOME/greeting" &
    server=$!
    trap 'kill "$server"' EXIT
    local greeting
    exec 4<"$HOME/greeting"
    read -r -t 60 -u 4 greeting || fail 'the server did not start'
    [[ $greeting =~ \"port\":\ ?([0-9]+) ]] || fail "no port in $greeting"
    local port=${BASH_REMATCH[1]}
    expect '<title>' http_get "$port" /
    expect text/javascript http_get "$port" /web/main.js
    expect 'port 8443' run reme search query=staging "port=$port"
    trap - EXIT
    kill "$server"
    wait "$server" || fail "the server exited $?"
}

# The hook runs as a host runs it: the command in the settings, given to a shell.
step_hook() {
    run reme-hook install claude >/dev/null
    run reme-hook install codex >/dev/null
    local command
    command=$(sed -n 's/^ *"command": "\(.*reme-hook.*\)",\{0,1\}$/\1/p' "$HOME/.claude/settings.json" | sed -n 1p)
    [ -n "$command" ] || fail 'there is no hook in the settings'
    echo '{"hook_event_name": "UserPromptSubmit", "session_id": "third", "prompt": "Which port does staging use?"}' |
        expect 'port 8443' sh -c "$command"
}

step_plugins() { expect daily-paper run reme plugins list; }

step_doctor() { expect ok run reme doctor; }

for step in init add resource dream search review proactive study nightly sync serve hook plugins doctor; do
    if [ "$step ${2:-}" = 'sync --without-git' ]; then
        echo "left out $step"
    else
        "step_$step"
        echo "ok $step"
    fi
done

# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-hook -f
function __reme_hook_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word --model -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme-hook -n "__reme_hook_verb_is none" -a claude -d 'Handle an event of Claude Code on stdin (default)'
complete -c reme-hook -n "__reme_hook_verb_is none" -a codex -d 'Handle an event of Codex on stdin'
complete -c reme-hook -n "__reme_hook_verb_is none" -a install -d 'Add the hooks, the MCP server and the skill to HOST'
complete -c reme-hook -n "__reme_hook_verb_is none" -a uninstall -d 'Take them out again; the memory stays'
complete -c reme-hook -n "__reme_hook_verb_is none" -a status -d 'Show the queue, the timer and what was last injected'
complete -c reme-hook -n "__reme_hook_verb_is none" -a pause -d 'Stop recording and recalling'
complete -c reme-hook -n "__reme_hook_verb_is none" -a resume -d 'Start again'
complete -c reme-hook -n "__reme_hook_verb_is none install uninstall" -s n -l dry-run -d 'Say what would change'
complete -c reme-hook -n "__reme_hook_verb_is none install" -l model -x -a 'none host configured' -d 'What writes the notes; asked at a terminal'
complete -c reme-hook -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-hook -s c -l config -r -F -d 'Use this configuration'
complete -c reme-hook -l set -x -d 'Override one setting (repeatable)'
complete -c reme-hook -l json -d 'Print JSON Lines'
complete -c reme-hook -s q -l quiet -d 'Print only results and errors'
complete -c reme-hook -s v -l verbose -d 'Say what is being done'
complete -c reme-hook -s h -l help -d 'Print this help'
complete -c reme-hook -l version -d 'Print the version'

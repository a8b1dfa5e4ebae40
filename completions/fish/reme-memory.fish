# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-memory -f
function __reme_memory_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word -s --session --matching --date --project --kind --about --replaces --hint --engine -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme-memory -n "__reme_memory_verb_is none" -a add -d 'Store the messages in FILE or on stdin, and write them up (default)'
complete -c reme-memory -n "__reme_memory_verb_is none add" -F
complete -c reme-memory -n "__reme_memory_verb_is none" -a remember -d 'Keep TEXT word for word'
complete -c reme-memory -n "__reme_memory_verb_is none" -a save -d 'Put TEXT into the digest now, as a commit'
complete -c reme-memory -n "__reme_memory_verb_is none" -a retract -d 'Take back the statement with the words TEXT'
complete -c reme-memory -n "__reme_memory_verb_is none" -a flush -d 'Write up all that is pending'
complete -c reme-memory -n "__reme_memory_verb_is none" -a import -d 'Take in transcripts and exports from files and folders'
complete -c reme-memory -n "__reme_memory_verb_is import" -F
complete -c reme-memory -n "__reme_memory_verb_is none" -a status -d 'List the sessions and what is pending'
complete -c reme-memory -n "__reme_memory_verb_is none" -a projects -d 'List the projects; or rename OLD NEW, or merge FROM INTO'
complete -c reme-memory -n "__reme_memory_verb_is none" -a forget -d 'Show what a session or some words left behind, and with --yes erase it'
complete -c reme-memory -n "__reme_memory_verb_is none add flush status forget" -s s -l session -x -d 'The conversation'"'"'s id'
complete -c reme-memory -n "__reme_memory_verb_is none forget" -l matching -x -d 'The words to forget'
complete -c reme-memory -n "__reme_memory_verb_is none forget import" -l yes -d 'Really remove it, or import with a model'
complete -c reme-memory -n "__reme_memory_verb_is none import" -l claude -d 'All transcripts of Claude Code'
complete -c reme-memory -n "__reme_memory_verb_is none import" -l codex -d 'All transcripts of Codex'
complete -c reme-memory -n "__reme_memory_verb_is none forget" -l purge-history -d 'Also rewrite the commits that a remote has'
complete -c reme-memory -n "__reme_memory_verb_is none add remember save" -l date -x -d 'The day that it belongs to'
complete -c reme-memory -n "__reme_memory_verb_is none add remember save retract" -l project -x -d 'Its project; empty for none'
complete -c reme-memory -n "__reme_memory_verb_is none save" -l kind -x -a 'rule preference fact decision step' -d 'What it is; else its words decide'
complete -c reme-memory -n "__reme_memory_verb_is none save" -l everywhere -d 'It holds in every project'
complete -c reme-memory -n "__reme_memory_verb_is none save" -l about -x -d 'The subject of its note'
complete -c reme-memory -n "__reme_memory_verb_is none save" -l replaces -x -d 'Words of the statement that it outdates'
complete -c reme-memory -n "__reme_memory_verb_is none add" -l queue -d 'Only store; flush writes up later'
complete -c reme-memory -n "__reme_memory_verb_is none flush" -l retry -d 'Take messages that were parked after three failures'
complete -c reme-memory -n "__reme_memory_verb_is none add flush" -l hint -x -d 'Tell the model what matters'
complete -c reme-memory -l engine -x -a 'auto model extractive' -d 'What writes the note (auto)'
complete -c reme-memory -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-memory -s c -l config -r -F -d 'Use this configuration'
complete -c reme-memory -l set -x -d 'Override one setting (repeatable)'
complete -c reme-memory -l json -d 'Print JSON Lines'
complete -c reme-memory -s q -l quiet -d 'Print only results and errors'
complete -c reme-memory -s v -l verbose -d 'Say what is being done'
complete -c reme-memory -s h -l help -d 'Print this help'
complete -c reme-memory -l version -d 'Print the version'

# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-note -f
function __reme_note_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word --start-line --end-line -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme-note -n "__reme_note_verb_is none" -a read -d 'Print a note, or some of its lines'
complete -c reme-note -l start-line -x -d 'Start at line N'
complete -c reme-note -l end-line -x -d 'Stop after line N'
complete -c reme-note -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-note -s c -l config -r -F -d 'Use this configuration'
complete -c reme-note -l set -x -d 'Override one setting (repeatable)'
complete -c reme-note -l json -d 'Print JSON Lines'
complete -c reme-note -s q -l quiet -d 'Print only results and errors'
complete -c reme-note -s v -l verbose -d 'Say what is being done'
complete -c reme-note -s h -l help -d 'Print this help'
complete -c reme-note -l version -d 'Print the version'

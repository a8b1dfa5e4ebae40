# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-dream -f
function __reme_dream_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word --date --days --max-units --hint --engine -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme-dream -n "__reme_dream_verb_is none" -a run -d 'All four stages below (default)'
complete -c reme-dream -n "__reme_dream_verb_is none" -a extract -d 'Print the units in the daily notes that are pending'
complete -c reme-dream -n "__reme_dream_verb_is none" -a integrate -d 'Read units from FILE or stdin, and print changes'
complete -c reme-dream -n "__reme_dream_verb_is integrate" -F
complete -c reme-dream -n "__reme_dream_verb_is none" -a apply -d 'Read changes from FILE or stdin; check, write and commit them'
complete -c reme-dream -n "__reme_dream_verb_is apply" -F
complete -c reme-dream -n "__reme_dream_verb_is none" -a tag -d 'Tag the digest notes that have no tags yet'
complete -c reme-dream -n "__reme_dream_verb_is none run extract" -l date -x -d 'Only the window that ends on this day'
complete -c reme-dream -n "__reme_dream_verb_is none run extract" -l days -x -d 'The window'"'"'s length (2)'
complete -c reme-dream -n "__reme_dream_verb_is none run extract" -l max-units -x -d 'Units in one batch; the rest wait'
complete -c reme-dream -n "__reme_dream_verb_is none run extract integrate" -l hint -x -d 'Tell the model what matters'
complete -c reme-dream -l engine -x -a 'auto model extractive' -d 'What proposes the changes (auto)'
complete -c reme-dream -n "__reme_dream_verb_is none run apply tag" -s n -l dry-run -d 'Print the diff and write nothing'
complete -c reme-dream -n "__reme_dream_verb_is none run" -l redo -d 'Judge again what was dreamt without a model'
complete -c reme-dream -n "__reme_dream_verb_is none run extract" -l retry -d 'Take input that was parked after three failures'
complete -c reme-dream -n "__reme_dream_verb_is none run apply" -l review -d 'Hold every change for review'
complete -c reme-dream -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-dream -s c -l config -r -F -d 'Use this configuration'
complete -c reme-dream -l set -x -d 'Override one setting (repeatable)'
complete -c reme-dream -l json -d 'Print JSON Lines'
complete -c reme-dream -s q -l quiet -d 'Print only results and errors'
complete -c reme-dream -s v -l verbose -d 'Say what is being done'
complete -c reme-dream -s h -l help -d 'Print this help'
complete -c reme-dream -l version -d 'Print the version'

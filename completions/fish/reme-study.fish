# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-study -f
function __reme_study_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word --date --date-order --encoding -s --session --redo --format --graph --engine -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme-study -n "__reme_study_verb_is none" -a show -d 'What to study today, and why (default)'
complete -c reme-study -n "__reme_study_verb_is none" -a add -d 'Take in a tutoring conversation or graded results, from FILE or stdin'
complete -c reme-study -n "__reme_study_verb_is add" -F
complete -c reme-study -n "__reme_study_verb_is none" -a flush -d 'Consolidate what is pending'
complete -c reme-study -n "__reme_study_verb_is none" -a daily -d 'Print a day'"'"'s summary'
complete -c reme-study -n "__reme_study_verb_is none" -a weekly -d 'Print the plan for the coming week'
complete -c reme-study -n "__reme_study_verb_is none" -a graph -d 'Print the knowledge or the error graph'
complete -c reme-study -n "__reme_study_verb_is none" -a recall -d 'Print what a tutor should know for QUESTION'
complete -c reme-study -n "__reme_study_verb_is none" -a merge -d 'Make FROM another name for INTO'
complete -c reme-study -n "__reme_study_verb_is none" -a rebuild -d 'Make the graphs again from the recorded days and merges'
complete -c reme-study -n "__reme_study_verb_is none show add daily weekly" -l date -x -d 'The day, if not today'
complete -c reme-study -n "__reme_study_verb_is none add" -l date-order -x -a 'dmy mdy' -d 'How to read a date such as 03/04/2026'
complete -c reme-study -n "__reme_study_verb_is none add" -l encoding -x -d 'Of text that is not UTF-8, such as GBK (detected)'
complete -c reme-study -n "__reme_study_verb_is none add" -s s -l session -x -d 'The conversation'"'"'s id'
complete -c reme-study -n "__reme_study_verb_is none add" -l again -d 'Count results that look like stored ones'
complete -c reme-study -n "__reme_study_verb_is none flush" -l retry -d 'Take days that were parked after three failures'
complete -c reme-study -n "__reme_study_verb_is none flush" -l redo -x -d 'Make that day again from its input'
complete -c reme-study -n "__reme_study_verb_is none graph" -l format -x -a 'table json dot mermaid' -d 'How to print it (table)'
complete -c reme-study -n "__reme_study_verb_is none graph" -s a -l all -d 'Archived nodes too'
complete -c reme-study -n "__reme_study_verb_is none merge" -l graph -x -a 'knowledge error' -d 'Where both have FROM'
complete -c reme-study -n "__reme_study_verb_is none add flush" -l engine -x -a 'auto model extractive' -d 'What reads a conversation (auto)'
complete -c reme-study -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-study -s c -l config -r -F -d 'Use this configuration'
complete -c reme-study -l set -x -d 'Override one setting (repeatable)'
complete -c reme-study -l json -d 'Print JSON Lines'
complete -c reme-study -s q -l quiet -d 'Print only results and errors'
complete -c reme-study -s v -l verbose -d 'Say what is being done'
complete -c reme-study -s h -l help -d 'Print this help'
complete -c reme-study -l version -d 'Print the version'

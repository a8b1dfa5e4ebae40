# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-proactive -f
function __reme_proactive_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word --date -n --limit --min-confidence --project --until --engine -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme-proactive -n "__reme_proactive_verb_is none" -a read -d 'Print the day'"'"'s agenda (default)'
complete -c reme-proactive -n "__reme_proactive_verb_is none" -a refresh -d 'Find loose ends in the daily notes, and write interests.yaml'
complete -c reme-proactive -n "__reme_proactive_verb_is none" -a done -d 'Close TOPIC, an id or words of its title'
complete -c reme-proactive -n "__reme_proactive_verb_is none" -a dismiss -d 'Never bring TOPIC up again'
complete -c reme-proactive -n "__reme_proactive_verb_is none" -a snooze -d 'Keep quiet about TOPIC for a while'
complete -c reme-proactive -n "__reme_proactive_verb_is none" -a reopen -d 'Take back done, dismiss or snooze'
complete -c reme-proactive -n "__reme_proactive_verb_is none read refresh" -l date -x -d 'The day, if not today'
complete -c reme-proactive -n "__reme_proactive_verb_is none read" -s a -l all -d 'Every open topic, snoozed and far off too'
complete -c reme-proactive -n "__reme_proactive_verb_is none read" -s n -l limit -x -d 'At most N topics (6)'
complete -c reme-proactive -n "__reme_proactive_verb_is none read" -l min-confidence -x -d 'Leave out fainter ones (0.4)'
complete -c reme-proactive -n "__reme_proactive_verb_is none read" -l project -x -d 'Leave out those of other projects'
complete -c reme-proactive -n "__reme_proactive_verb_is none snooze" -l until -x -d 'A date, a number of days, or "friday" (7)'
complete -c reme-proactive -n "__reme_proactive_verb_is none refresh" -l engine -x -a 'auto model extractive' -d 'What finds the topics (auto)'
complete -c reme-proactive -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-proactive -s c -l config -r -F -d 'Use this configuration'
complete -c reme-proactive -l set -x -d 'Override one setting (repeatable)'
complete -c reme-proactive -l json -d 'Print JSON Lines'
complete -c reme-proactive -s q -l quiet -d 'Print only results and errors'
complete -c reme-proactive -s v -l verbose -d 'Say what is being done'
complete -c reme-proactive -s h -l help -d 'Print this help'
complete -c reme-proactive -l version -d 'Print the version'

# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme -f
function __reme_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme -n "__reme_verb_is none" -a init -d 'Make a workspace, by default ./.reme'
complete -c reme -n "__reme_verb_is none" -a search -d 'Find the passages that match a query'
complete -c reme -n "__reme_verb_is search" -a 'query= limit= min_score= start_date= end_date= tags='
complete -c reme -n "__reme_verb_is none" -a read -d 'Read a note, or some of its lines'
complete -c reme -n "__reme_verb_is read" -a 'path= start_line= end_line='
complete -c reme -n "__reme_verb_is none" -a traverse -d 'Follow the links of one or more notes'
complete -c reme -n "__reme_verb_is traverse" -a 'path= depth= direction='
complete -c reme -n "__reme_verb_is none" -a auto_memory -d 'Store a conversation and write it up as a daily note'
complete -c reme -n "__reme_verb_is auto_memory" -a 'messages= session_id= date= memory_hint= project='
complete -c reme -n "__reme_verb_is none" -a auto_dream -d 'Distil daily notes into the digest'
complete -c reme -n "__reme_verb_is auto_dream" -a 'date= scan_days= max_units= hint='
complete -c reme -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme -s c -l config -r -F -d 'Use this configuration'
complete -c reme -l set -x -d 'Override one setting (repeatable)'
complete -c reme -l json -d 'Print JSON Lines'
complete -c reme -s q -l quiet -d 'Print only results and errors'
complete -c reme -s v -l verbose -d 'Say what is being done'
complete -c reme -s h -l help -d 'Print this help'
complete -c reme -l version -d 'Print the version'

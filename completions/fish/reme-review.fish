# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-review -f
function __reme_review_list
    set -l where
    set -l before
    for word in (commandline -opc)
        if contains -- "$before" -w --workspace -c --config
            set -a where $before (string replace -r -- '^~' $HOME $word)
        else if string match -qr -- '^--(workspace|config)=' $word
            set -a where $word
        end
        set before $word
    end
    switch $argv[1]
        case notes
            command reme-note list -r $where 2>/dev/null | cat
    end
end
function __reme_review_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word --since --until --date --action --run -n --limit --as-of --color -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme-review -n "__reme_review_verb_is none" -a '(__reme_review_list notes)'
complete -c reme-review -n "__reme_review_verb_is log" -a '(__reme_review_list notes)'
complete -c reme-review -n "__reme_review_verb_is none" -a log -d 'List the changes, newest first; of the notes under PATH, if given (default)'
complete -c reme-review -n "__reme_review_verb_is none" -a show -d 'Show a change with its evidence and a word diff'
complete -c reme-review -n "__reme_review_verb_is why" -a '(__reme_review_list notes)'
complete -c reme-review -n "__reme_review_verb_is none" -a why -d 'Trace PATH:LINE back to its commit, daily note and message'
complete -c reme-review -n "__reme_review_verb_is statements" -a '(__reme_review_list notes)'
complete -c reme-review -n "__reme_review_verb_is none" -a statements -d 'List the statements with their kind, day and status; of the notes under PATH, if given'
complete -c reme-review -n "__reme_review_verb_is none" -a pending -d 'List the changes that are held for review'
complete -c reme-review -n "__reme_review_verb_is none" -a accept -d 'Apply held changes'
complete -c reme-review -n "__reme_review_verb_is none" -a reject -d 'Turn held changes down for good'
complete -c reme-review -n "__reme_review_verb_is undo" -a '(__reme_review_list notes)'
complete -c reme-review -n "__reme_review_verb_is none" -a undo -d 'Take commits back, keeping later edits; or put back the file at PATH'
complete -c reme-review -n "__reme_review_verb_is none log" -l since -x -d 'Leave out what is older than this day'
complete -c reme-review -n "__reme_review_verb_is none log" -l until -x -d 'Leave out what is newer than this day'
complete -c reme-review -n "__reme_review_verb_is none log" -l date -x -d 'Only this day'
complete -c reme-review -n "__reme_review_verb_is none log" -l action -x -d 'Only this action, such as CORRECT (repeatable)'
complete -c reme-review -n "__reme_review_verb_is none log undo" -l run -x -d 'The commits of this dream'
complete -c reme-review -n "__reme_review_verb_is none log" -s n -l limit -x -d 'List at most N'
complete -c reme-review -n "__reme_review_verb_is none log pending" -s p -l patch -d 'Show each change in full'
complete -c reme-review -n "__reme_review_verb_is none show" -l as-of -x -d 'Print the notes under PATH as they were on that day'
complete -c reme-review -n "__reme_review_verb_is none accept reject" -l all -d 'Every held change'
complete -c reme-review -n "__reme_review_verb_is none log pending accept reject" -s i -l interactive -d 'Go through the held changes one by one'
complete -c reme-review -n "__reme_review_verb_is none undo" -l last -d 'The latest change that stands'
complete -c reme-review -l color -x -a 'auto always never' -d 'When to use colour (auto)'
complete -c reme-review -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-review -s c -l config -r -F -d 'Use this configuration'
complete -c reme-review -l set -x -d 'Override one setting (repeatable)'
complete -c reme-review -l json -d 'Print JSON Lines'
complete -c reme-review -s q -l quiet -d 'Print only results and errors'
complete -c reme-review -s v -l verbose -d 'Say what is being done'
complete -c reme-review -s h -l help -d 'Print this help'
complete -c reme-review -l version -d 'Print the version'

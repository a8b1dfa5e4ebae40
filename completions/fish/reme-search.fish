# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-search -f
function __reme_search_list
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
        case folders
            command reme-note list -r $where 2>/dev/null | awk -F/ '{ p = $1; for (i = 2; i <= NF; i++) { if (!seen[p]++) print p; p = p "/" $i } }'
        case tags
            command reme-index tags $where 2>/dev/null | sed 's/^ *[0-9]* //'
    end
end
complete -c reme-search -s n -l limit -x -d 'Print at most N hits (5)'
complete -c reme-search -l budget -x -d 'Print as many hits as fit in this much text'
complete -c reme-search -l min-score -x -d 'Leave out hits that score less, from 0 to 1'
complete -c reme-search -l phrase -x -d 'Only hits with these words in a row (repeatable)'
complete -c reme-search -l exclude -x -d 'Leave out what has this word (repeatable)'
complete -c reme-search -l since -x -d 'Leave out notes dated before this day'
complete -c reme-search -l until -x -d 'Leave out notes dated after this day'
complete -c reme-search -l as-of -x -d 'Search the digest as it was on that day'
complete -c reme-search -l tag -x -a '(__reme_search_list tags)' -d 'Only notes with this tag (repeatable); the query '"'"''"'"' lists them'
complete -c reme-search -l under -x -a '(__reme_search_list folders)' -d 'Only notes in this folder (repeatable)'
complete -c reme-search -l project -x -d 'Leave out other projects'"'"' notes; . is the current one'
complete -c reme-search -l in -x -a 'notes resource session' -d 'Search just these, joined by commas'
complete -c reme-search -l nodes -d 'List digest notes by name and description (20)'
complete -c reme-search -l links -x -d 'List at most N links each way (10)'
complete -c reme-search -s l -l files -d 'Print only the paths of the best notes'
complete -c reme-search -s 0 -l null -d 'Like -l, but end each path with a zero byte'
complete -c reme-search -l explain -d 'Show the signals behind each hit'"'"'s rank'
complete -c reme-search -l color -x -a 'auto always never' -d 'When to colour matches (auto)'
complete -c reme-search -l no-refresh -d 'Trust the index without looking for changes'
complete -c reme-search -l no-vectors -d 'Use keywords alone'
complete -c reme-search -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-search -s c -l config -r -F -d 'Use this configuration'
complete -c reme-search -l set -x -d 'Override one setting (repeatable)'
complete -c reme-search -l json -d 'Print JSON Lines'
complete -c reme-search -s q -l quiet -d 'Print only results and errors'
complete -c reme-search -s v -l verbose -d 'Say what is being done'
complete -c reme-search -s h -l help -d 'Print this help'
complete -c reme-search -l version -d 'Print the version'

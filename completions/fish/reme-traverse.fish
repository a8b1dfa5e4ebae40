# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-traverse -f
function __reme_traverse_list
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
complete -c reme-traverse -a '(__reme_traverse_list notes)'
complete -c reme-traverse -s d -l depth -x -d 'Follow at most N links in a row (1; with --to, any number)'
complete -c reme-traverse -l to -x -a '(__reme_traverse_list notes)' -d 'Print a shortest way to this note'
complete -c reme-traverse -l all -d 'Print the whole graph'
complete -c reme-traverse -l direction -x -a 'out in both' -d 'Which links to follow (both)'
complete -c reme-traverse -s f -l format -x -a 'tree paths json dot mermaid' -d 'How to print the graph (tree)'
complete -c reme-traverse -l no-refresh -d 'Trust the index without looking for changes'
complete -c reme-traverse -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-traverse -s c -l config -r -F -d 'Use this configuration'
complete -c reme-traverse -l set -x -d 'Override one setting (repeatable)'
complete -c reme-traverse -l json -d 'Print JSON Lines'
complete -c reme-traverse -s q -l quiet -d 'Print only results and errors'
complete -c reme-traverse -s v -l verbose -d 'Say what is being done'
complete -c reme-traverse -s h -l help -d 'Print this help'
complete -c reme-traverse -l version -d 'Print the version'

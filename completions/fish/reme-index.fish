# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-index -f
function __reme_index_verb_is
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
complete -c reme-index -n "__reme_index_verb_is none" -a update -d 'Index what changed (default)'
complete -c reme-index -n "__reme_index_verb_is none" -a rebuild -d 'Index everything again'
complete -c reme-index -n "__reme_index_verb_is none" -a embed -d 'Give passages their vectors, unless another process is at it'
complete -c reme-index -n "__reme_index_verb_is none" -a status -d 'Show what is indexed and what is behind'
complete -c reme-index -n "__reme_index_verb_is none" -a check -d 'List broken links, lost sources, bad frontmatter and orphans'
complete -c reme-index -n "__reme_index_verb_is none" -a tags -d 'List the tags, with the number of notes for each'
complete -c reme-index -n "__reme_index_verb_is none" -a watch -d 'Keep indexing, so that searches need not look for changes'
complete -c reme-index -n "__reme_index_verb_is none embed" -l unasked -d 'As a search starts it: wait a moment, and make no index'
complete -c reme-index -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-index -s c -l config -r -F -d 'Use this configuration'
complete -c reme-index -l set -x -d 'Override one setting (repeatable)'
complete -c reme-index -l json -d 'Print JSON Lines'
complete -c reme-index -s q -l quiet -d 'Print only results and errors'
complete -c reme-index -s v -l verbose -d 'Say what is being done'
complete -c reme-index -s h -l help -d 'Print this help'
complete -c reme-index -l version -d 'Print the version'

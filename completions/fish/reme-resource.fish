# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-resource -f
function __reme_resource_list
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
function __reme_resource_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word --date --name --encoding --interval --engine -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme-resource -n "__reme_resource_verb_is none" -a '(__reme_resource_list notes)'
complete -c reme-resource -n "__reme_resource_verb_is scan" -a '(__reme_resource_list notes)'
complete -c reme-resource -n "__reme_resource_verb_is none" -a scan -d 'Handle what has changed in the workspace, or at PATH (default)'
complete -c reme-resource -n "__reme_resource_verb_is none" -a add -d 'Copy files, web pages or stdin to resource/, and handle them'
complete -c reme-resource -n "__reme_resource_verb_is add" -F
complete -c reme-resource -n "__reme_resource_verb_is none" -a watch -d 'Keep scanning'
complete -c reme-resource -n "__reme_resource_verb_is none add" -l date -x -d 'The day that it belongs to'
complete -c reme-resource -n "__reme_resource_verb_is none add" -l name -x -d 'The name of the copy'
complete -c reme-resource -n "__reme_resource_verb_is none add" -l encoding -x -d 'Of text that is not UTF-8, such as GBK (detected)'
complete -c reme-resource -n "__reme_resource_verb_is none scan" -l retry -d 'Take the files that failed before'
complete -c reme-resource -n "__reme_resource_verb_is none scan" -l redo -d 'Have the model write unedited extractive notes again'
complete -c reme-resource -n "__reme_resource_verb_is none scan watch" -l no-images -d 'Leave images for later'
complete -c reme-resource -n "__reme_resource_verb_is none watch" -l interval -x -d 'How long files must be at rest (2)'
complete -c reme-resource -l engine -x -a 'auto model extractive' -d 'What writes the note (auto)'
complete -c reme-resource -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-resource -s c -l config -r -F -d 'Use this configuration'
complete -c reme-resource -l set -x -d 'Override one setting (repeatable)'
complete -c reme-resource -l json -d 'Print JSON Lines'
complete -c reme-resource -s q -l quiet -d 'Print only results and errors'
complete -c reme-resource -s v -l verbose -d 'Say what is being done'
complete -c reme-resource -s h -l help -d 'Print this help'
complete -c reme-resource -l version -d 'Print the version'

# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-model -f
function __reme_model_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word --system --schema --image --questions --classifier --days -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme-model -n "__reme_model_verb_is none" -a check -d 'Make one small call to each model, and say how it went (default)'
complete -c reme-model -n "__reme_model_verb_is none" -a fetch -d 'Get an embedding model: english, multilingual, OWNER/NAME or a folder'
complete -c reme-model -n "__reme_model_verb_is none" -a ask -d 'Send TEXT, or stdin, and print the reply'
complete -c reme-model -n "__reme_model_verb_is none" -a embed -d 'Print the vector of each TEXT, or of each JSON line on stdin'
complete -c reme-model -n "__reme_model_verb_is none" -a listen -d 'Keep the fetched model loaded for searches; a watcher runs this'
complete -c reme-model -n "__reme_model_verb_is none" -a classify -d 'Have the classifier answer questions about TEXT, or stdin'
complete -c reme-model -n "__reme_model_verb_is none" -a usage -d 'List calls and tokens by day, and what is left of today'"'"'s budget'
complete -c reme-model -n "__reme_model_verb_is none ask" -l system -x -d 'Instructions for the model'
complete -c reme-model -n "__reme_model_verb_is none ask" -l schema -r -F -d 'Ask for JSON that fits this schema'
complete -c reme-model -n "__reme_model_verb_is none ask" -l image -r -F -d 'Send this picture too (repeatable)'
complete -c reme-model -n "__reme_model_verb_is none embed" -l hurry -d 'As a query: do not retry, and give up after five seconds'
complete -c reme-model -n "__reme_model_verb_is none embed" -l local -d 'Use the fetched model, even if an endpoint is configured'
complete -c reme-model -n "__reme_model_verb_is none embed" -l tokens -d 'Print the fetched model'"'"'s tokens instead'
complete -c reme-model -n "__reme_model_verb_is none classify" -l questions -r -F -d 'The questions by name, or their JSON itself'
complete -c reme-model -n "__reme_model_verb_is none classify" -l classifier -x -d 'Which of components.as_classifier (default)'
complete -c reme-model -n "__reme_model_verb_is none usage" -l days -x -d 'How many days to list (7)'
complete -c reme-model -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-model -s c -l config -r -F -d 'Use this configuration'
complete -c reme-model -l set -x -d 'Override one setting (repeatable)'
complete -c reme-model -l json -d 'Print JSON Lines'
complete -c reme-model -s q -l quiet -d 'Print only results and errors'
complete -c reme-model -s v -l verbose -d 'Say what is being done'
complete -c reme-model -s h -l help -d 'Print this help'
complete -c reme-model -l version -d 'Print the version'

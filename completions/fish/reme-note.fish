# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-note -f
function __reme_note_list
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
        case folders
            command reme-note list -r $where 2>/dev/null | awk -F/ '{ p = $1; for (i = 2; i <= NF; i++) { if (!seen[p]++) print p; p = p "/" $i } }'
    end
end
function __reme_note_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word --start-line --end-line --content --name --description --field --unset --old --new --extension --date -s --session -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme-note -n "__reme_note_verb_is none" -a '(__reme_note_list notes)'
complete -c reme-note -n "__reme_note_verb_is read" -a '(__reme_note_list notes)'
complete -c reme-note -n "__reme_note_verb_is none" -a read -d 'Print a note, or some of its lines (default)'
complete -c reme-note -n "__reme_note_verb_is write" -a '(__reme_note_list notes)'
complete -c reme-note -n "__reme_note_verb_is none" -a write -d 'Write stdin to a note, over any that is there'
complete -c reme-note -n "__reme_note_verb_is edit" -a '(__reme_note_list notes)'
complete -c reme-note -n "__reme_note_verb_is none" -a edit -d 'Replace a text in a note'"'"'s body'
complete -c reme-note -n "__reme_note_verb_is move" -a '(__reme_note_list notes)'
complete -c reme-note -n "__reme_note_verb_is none" -a move -d 'Move or rename a file, and the links to it'
complete -c reme-note -n "__reme_note_verb_is delete" -a '(__reme_note_list notes)'
complete -c reme-note -n "__reme_note_verb_is none" -a delete -d 'Delete a file, and name the notes that link to it'
complete -c reme-note -n "__reme_note_verb_is list" -a '(__reme_note_list folders)'
complete -c reme-note -n "__reme_note_verb_is none" -a list -d 'List the files in a folder'
complete -c reme-note -n "__reme_note_verb_is stat" -a '(__reme_note_list notes)'
complete -c reme-note -n "__reme_note_verb_is none" -a stat -d 'Print a file'"'"'s size and time'
complete -c reme-note -n "__reme_note_verb_is meta" -a '(__reme_note_list notes)'
complete -c reme-note -n "__reme_note_verb_is none" -a meta -d 'Print a note'"'"'s frontmatter, or change it'
complete -c reme-note -n "__reme_note_verb_is daily" -a '(__reme_note_list notes)'
complete -c reme-note -n "__reme_note_verb_is none" -a daily -d 'List a day'"'"'s notes, or write stdin to the one named'
complete -c reme-note -n "__reme_note_verb_is none read" -l start-line -x -d 'Start at line N'
complete -c reme-note -n "__reme_note_verb_is none read" -l end-line -x -d 'Stop after line N'
complete -c reme-note -n "__reme_note_verb_is none write daily" -l content -x -d 'The text, in place of stdin'
complete -c reme-note -n "__reme_note_verb_is none write meta daily" -l name -x -d 'The note'"'"'s name'
complete -c reme-note -n "__reme_note_verb_is none write meta daily" -l description -x -d 'Its description'
complete -c reme-note -n "__reme_note_verb_is none write meta daily" -l field -x -d 'Set a field of the frontmatter (repeatable)'
complete -c reme-note -n "__reme_note_verb_is none meta" -l unset -x -d 'Take a field out (repeatable)'
complete -c reme-note -n "__reme_note_verb_is none edit" -l old -x -d 'What to replace, wherever it occurs'
complete -c reme-note -n "__reme_note_verb_is none edit" -l new -x -d 'What takes its place'
complete -c reme-note -n "__reme_note_verb_is none move" -s f -l force -d 'Replace a file that is in the way'
complete -c reme-note -n "__reme_note_verb_is none move" -l keep-links -d 'Leave the links to it as they are'
complete -c reme-note -n "__reme_note_verb_is none list delete" -s r -l recursive -d 'With the folders below'
complete -c reme-note -n "__reme_note_verb_is none list" -l extension -x -d 'Only such files (repeatable)'
complete -c reme-note -n "__reme_note_verb_is none list" -s t -l newest -d 'The latest first'
complete -c reme-note -n "__reme_note_verb_is none daily" -l date -x -d 'The day (today)'
complete -c reme-note -n "__reme_note_verb_is none daily" -s s -l session -x -d 'The conversation that it is from'
complete -c reme-note -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-note -s c -l config -r -F -d 'Use this configuration'
complete -c reme-note -l set -x -d 'Override one setting (repeatable)'
complete -c reme-note -l json -d 'Print JSON Lines'
complete -c reme-note -s q -l quiet -d 'Print only results and errors'
complete -c reme-note -s v -l verbose -d 'Say what is being done'
complete -c reme-note -s h -l help -d 'Print this help'
complete -c reme-note -l version -d 'Print the version'

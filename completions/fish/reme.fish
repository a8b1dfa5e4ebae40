# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme -f
function __reme_list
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
        case tags
            command reme-index tags $where 2>/dev/null | sed 's/^ *[0-9]* //'
    end
end
function __reme_verb_is
    set -l skip 1
    for word in (commandline -opc)
        if test $skip = 1
            set skip 0
        else if contains -- $word --from -w --workspace -c --config --set
            set skip 1
        else if not string match -q -- '-*' $word
            contains -- $word $argv
            return
        end
    end
    contains none $argv
end
complete -c reme -n 'string match -q -- "path=*" (commandline -ct)' -a 'path=(__reme_list notes)'
complete -c reme -n 'string match -q -- "src_path=*" (commandline -ct)' -a 'src_path=(__reme_list notes)'
complete -c reme -n 'string match -q -- "dst_path=*" (commandline -ct)' -a 'dst_path=(__reme_list notes)'
complete -c reme -n 'string match -q -- "tags=*" (commandline -ct)' -a 'tags=(__reme_list tags)'
complete -c reme -n "__reme_verb_is none" -a init -d 'Make a workspace, by default ./.reme; with --from URL, of another machine'"'"'s'
complete -c reme -n "__reme_verb_is none" -a start -d 'Serve the jobs and run the timers; with job=NAME, run one job'
complete -c reme -n "__reme_verb_is start" -a 'job='
complete -c reme -n "__reme_verb_is none" -a find_reme -d 'Say where your service is'
complete -c reme -n "__reme_verb_is none" -a nightly -d 'Write up what is pending, then dream; silent when all is well'
complete -c reme -n "__reme_verb_is nightly" -a 'hint='
complete -c reme -n "__reme_verb_is none" -a sync -d 'Exchange the memory with REMOTE, a git remote or its address'
complete -c reme -n "__reme_verb_is none" -a doctor -d 'Check the setup, and say what to type for each problem'
complete -c reme -n "__reme_verb_is none" -a trust -d 'Let the .env or .reme that is found from this folder be used'
complete -c reme -n "__reme_verb_is none" -a plugins -d 'With list, show NAME or validate NAME'
complete -c reme -n "__reme_verb_is none" -a search -d 'Find the passages of the memory that match a query'
complete -c reme -n "__reme_verb_is search" -a 'query= phrases= exclude= limit= min_score= start_date= end_date= tags= project= current_only='
complete -c reme -n "__reme_verb_is none" -a node_search -d 'Find digest notes, and list them by name and description'
complete -c reme -n "__reme_verb_is node_search" -a 'query= limit='
complete -c reme -n "__reme_verb_is none" -a traverse -d 'Follow the links of one or more notes'
complete -c reme -n "__reme_verb_is traverse" -a 'path= depth= direction= limit='
complete -c reme -n "__reme_verb_is none" -a graph_snapshot -d 'Give the digest'"'"'s notes and links as one graph'
complete -c reme -n "__reme_verb_is none" -a list_tags -d 'List the tags, with the number of notes for each'
complete -c reme -n "__reme_verb_is list_tags" -a 'page= page_size= order_by= order='
complete -c reme -n "__reme_verb_is none" -a read -d 'Read a note, or some of its lines'
complete -c reme -n "__reme_verb_is read" -a 'path= start_line= end_line='
complete -c reme -n "__reme_verb_is none" -a load -d 'Read a whole text file, with the time that save can check'
complete -c reme -n "__reme_verb_is load" -a 'path='
complete -c reme -n "__reme_verb_is none" -a render -d 'Give a note as HTML that is safe to show, with its fields and backlinks'
complete -c reme -n "__reme_verb_is render" -a 'path='
complete -c reme -n "__reme_verb_is none" -a timeline -d 'List the daily notes day by day, newest first'
complete -c reme -n "__reme_verb_is timeline" -a 'before= limit='
complete -c reme -n "__reme_verb_is none" -a overview -d 'Say what work is pending, when the last dream was, and what the model has cost today'
complete -c reme -n "__reme_verb_is none" -a read_image -d 'Read a picture as base64'
complete -c reme -n "__reme_verb_is read_image" -a 'path='
complete -c reme -n "__reme_verb_is none" -a stat -d 'Give a file'"'"'s size, times and frontmatter'
complete -c reme -n "__reme_verb_is stat" -a 'path='
complete -c reme -n "__reme_verb_is none" -a list -d 'List the files in a folder'
complete -c reme -n "__reme_verb_is list" -a 'path= recursive= limit= sort_by= extensions='
complete -c reme -n "__reme_verb_is none" -a write -d 'Write a note with its frontmatter, over any that is there'
complete -c reme -n "__reme_verb_is write" -a 'path= name= description= content= metadata='
complete -c reme -n "__reme_verb_is none" -a save -d 'Write a text file exactly as given'
complete -c reme -n "__reme_verb_is save" -a 'path= content= expected_mtime='
complete -c reme -n "__reme_verb_is none" -a edit -d 'Replace every occurrence of a text in a note'"'"'s body'
complete -c reme -n "__reme_verb_is edit" -a 'path= old= new='
complete -c reme -n "__reme_verb_is none" -a move -d 'Move or rename a file, and the links to it'
complete -c reme -n "__reme_verb_is move" -a 'src_path= dst_path= overwrite= retarget='
complete -c reme -n "__reme_verb_is none" -a delete -d 'Delete a file or a folder, and list the links that this breaks'
complete -c reme -n "__reme_verb_is delete" -a 'path='
complete -c reme -n "__reme_verb_is none" -a frontmatter_read -d 'Read a note'"'"'s frontmatter'
complete -c reme -n "__reme_verb_is frontmatter_read" -a 'path='
complete -c reme -n "__reme_verb_is none" -a frontmatter_update -d 'Set fields of a note'"'"'s frontmatter'
complete -c reme -n "__reme_verb_is frontmatter_update" -a 'path= metadata='
complete -c reme -n "__reme_verb_is none" -a frontmatter_delete -d 'Take fields out of a note'"'"'s frontmatter'
complete -c reme -n "__reme_verb_is frontmatter_delete" -a 'path= keys='
complete -c reme -n "__reme_verb_is none" -a daily_write -d 'Write a daily note, over any of that name, and list it in the day'"'"'s index'
complete -c reme -n "__reme_verb_is daily_write" -a 'name= description= session_id= content= date= metadata='
complete -c reme -n "__reme_verb_is none" -a daily_list -d 'List a day'"'"'s notes with their frontmatter'
complete -c reme -n "__reme_verb_is daily_list" -a 'date='
complete -c reme -n "__reme_verb_is none" -a daily_reindex -d 'Make a day'"'"'s index again'
complete -c reme -n "__reme_verb_is daily_reindex" -a 'date='
complete -c reme -n "__reme_verb_is none" -a reindex -d 'Build the search index again from the files'
complete -c reme -n "__reme_verb_is reindex" -a 'scope='
complete -c reme -n "__reme_verb_is none" -a auto_memory -d 'Store a conversation and write it up as a daily note'
complete -c reme -n "__reme_verb_is auto_memory" -a 'messages= session_id= date= memory_hint= project='
complete -c reme -n "__reme_verb_is none" -a auto_memory_cc -d 'Store and write up what is new in a conversation of Claude Code on this machine'
complete -c reme -n "__reme_verb_is auto_memory_cc" -a 'session_id= memory_hint='
complete -c reme -n "__reme_verb_is none" -a remember -d 'Keep a statement word for word'
complete -c reme -n "__reme_verb_is remember" -a 'text= date= project='
complete -c reme -n "__reme_verb_is none" -a auto_dream -d 'Distil daily notes into the digest'
complete -c reme -n "__reme_verb_is auto_dream" -a 'date= scan_days= max_units= hint='
complete -c reme -n "__reme_verb_is none" -a consolidate -d 'Do the night'"'"'s work now'
complete -c reme -n "__reme_verb_is none" -a auto_resource -d 'Bring the daily notes in step with the documents under resource/'
complete -c reme -n "__reme_verb_is auto_resource" -a 'changes= include_images= retry='
complete -c reme -n "__reme_verb_is none" -a proactive_read -d 'Give the day'"'"'s agenda of open tasks, plans, questions and interests'
complete -c reme -n "__reme_verb_is proactive_read" -a 'date= include_content= horizon_days= min_confidence= limit= all= project='
complete -c reme -n "__reme_verb_is none" -a proactive_done -d 'Close a topic of the agenda'
complete -c reme -n "__reme_verb_is proactive_done" -a 'id='
complete -c reme -n "__reme_verb_is none" -a proactive_dismiss -d 'Never bring a topic up again'
complete -c reme -n "__reme_verb_is proactive_dismiss" -a 'id='
complete -c reme -n "__reme_verb_is none" -a proactive_snooze -d 'Keep a topic off the agenda for a while'
complete -c reme -n "__reme_verb_is proactive_snooze" -a 'id= until='
complete -c reme -n "__reme_verb_is none" -a proactive_reopen -d 'Put a topic that was closed or snoozed back on the agenda'
complete -c reme -n "__reme_verb_is proactive_reopen" -a 'id='
complete -c reme -n "__reme_verb_is none" -a study_add -d 'Take a tutoring conversation or graded results into the learner'"'"'s memory'
complete -c reme -n "__reme_verb_is study_add" -a 'messages= results= session_id= date= date_order= again='
complete -c reme -n "__reme_verb_is none" -a study_flush -d 'Consolidate the study that is pending'
complete -c reme -n "__reme_verb_is none" -a study_show -d 'Say what the learner should study today, and why'
complete -c reme -n "__reme_verb_is study_show" -a 'date='
complete -c reme -n "__reme_verb_is none" -a study_daily -d 'Give the summary of a day of study, by default the last'
complete -c reme -n "__reme_verb_is study_daily" -a 'date='
complete -c reme -n "__reme_verb_is none" -a study_weekly -d 'Give the learner'"'"'s plan for the week after a day'
complete -c reme -n "__reme_verb_is study_weekly" -a 'date='
complete -c reme -n "__reme_verb_is none" -a study_recall -d 'Give what a tutor should know of the learner for a question; nothing if it is unrelated'
complete -c reme -n "__reme_verb_is study_recall" -a 'question='
complete -c reme -n "__reme_verb_is none" -a study_graph -d 'Give the learner'"'"'s graph of knowledge points or of error patterns'
complete -c reme -n "__reme_verb_is study_graph" -a 'graph= format= all='
complete -c reme -n "__reme_verb_is none" -a study_merge -d 'Make one label of a study graph another name for a second'
complete -c reme -n "__reme_verb_is study_merge" -a 'from= into= graph='
complete -c reme -n "__reme_verb_is none" -a study_rebuild -d 'Make the study graphs again from the recorded days and merges'
complete -c reme -n "__reme_verb_is none" -a chat -d 'Answer a question from the memory, and cite the notes'
complete -c reme -n "__reme_verb_is chat" -a 'query= session_id= system_prompt='
complete -c reme -n "__reme_verb_is none" -a review_log -d 'List the changes to the digest, newest first'
complete -c reme -n "__reme_verb_is review_log" -a 'path= action= run= start_date= end_date= limit='
complete -c reme -n "__reme_verb_is none" -a review_show -d 'Show a change with its evidence and its diff'
complete -c reme -n "__reme_verb_is review_show" -a 'id='
complete -c reme -n "__reme_verb_is none" -a review_why -d 'Trace a line back to its commit, its daily note and the message that it came from'
complete -c reme -n "__reme_verb_is review_why" -a 'path= line= end_line='
complete -c reme -n "__reme_verb_is none" -a review_pending -d 'List the changes that are held for review'
complete -c reme -n "__reme_verb_is none" -a review_accept -d 'Apply a change that is held for review'
complete -c reme -n "__reme_verb_is review_accept" -a 'id='
complete -c reme -n "__reme_verb_is none" -a review_reject -d 'Turn a held change down for good'
complete -c reme -n "__reme_verb_is review_reject" -a 'id='
complete -c reme -n "__reme_verb_is none" -a review_undo -d 'Take a commit, a dream'"'"'s run or the last change back, in a new commit'
complete -c reme -n "__reme_verb_is review_undo" -a 'commit= run= last='
complete -c reme -n "__reme_verb_is none" -a version -d 'Give the version of ReMe'
complete -c reme -n "__reme_verb_is none" -a health_check -d 'Say whether the workspace and its index can be used'
complete -c reme -n "__reme_verb_is none" -a status -d 'Give the size of the index and of the process'
complete -c reme -n "__reme_verb_is none" -a help -d 'List the jobs and their arguments'
complete -c reme -n "__reme_verb_is none" -a app_config -d 'Give the configuration in effect, without its secrets'
complete -c reme -l review -d 'For sync: push the held changes'"'"' branches too'
complete -c reme -l from -x -d 'For init: the repository to start from'
complete -c reme -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme -s c -l config -r -F -d 'Use this configuration'
complete -c reme -l set -x -d 'Override one setting (repeatable)'
complete -c reme -l json -d 'Print JSON Lines'
complete -c reme -s q -l quiet -d 'Print only results and errors'
complete -c reme -s v -l verbose -d 'Say what is being done'
complete -c reme -s h -l help -d 'Print this help'
complete -c reme -l version -d 'Print the version'

# Written by build-aux/completions.py from the tool's --help. Do not edit.
complete -c reme-serve -f
complete -c reme-serve -l stdio -d 'Serve MCP on stdin and stdout, and nothing else'
complete -c reme-serve -l host -x -d 'Listen there (127.0.0.1)'
complete -c reme-serve -l port -x -d 'On this port (2333); 0 for any'
complete -c reme-serve -s w -l workspace -x -a '(__fish_complete_directories)' -d 'Use this workspace'
complete -c reme-serve -s c -l config -r -F -d 'Use this configuration'
complete -c reme-serve -l set -x -d 'Override one setting (repeatable)'
complete -c reme-serve -l json -d 'Print JSON Lines'
complete -c reme-serve -s q -l quiet -d 'Print only results and errors'
complete -c reme-serve -s v -l verbose -d 'Say what is being done'
complete -c reme-serve -s h -l help -d 'Print this help'
complete -c reme-serve -l version -d 'Print the version'

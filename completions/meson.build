# After changing a tool's flags, write these again: build-aux/completions.py BIN_DIR completions
datadir = get_option('datadir')
foreach name : tools.keys()
  install_data('bash' / name, install_dir: datadir / 'bash-completion/completions')
  install_data('zsh' / '_' + name, install_dir: datadir / 'zsh/site-functions')
  install_data('fish' / name + '.fish', install_dir: datadir / 'fish/vendor_completions.d')
endforeach

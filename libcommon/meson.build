# One static library for each folder, in layers: a folder uses only those before it. A tool links just the objects that
# it calls, and the linker then drops each shared library that none of them needs.

csv = compiler.find_library('csv', has_headers: 'csv.h')
curl = dependency('libcurl')
dnnl = [compiler.find_library('dnnl', has_headers: 'dnnl.h'), compiler.find_library('gomp', required: false)]
fmt = dependency('fmt')
git2 = dependency('libgit2', version: '>= 1.5')
gmime = dependency('gmime-3.0', include_type: 'system')
gumbo = dependency('gumbo')
httplib = dependency('cpp-httplib')
json = dependency('nlohmann_json')
pugixml = dependency('pugixml')
sentencepiece = dependency('sentencepiece')
threads = dependency('threads')
zip = dependency('libzip')
zstd = dependency('libzstd')

# Loading shared libraries takes longer than a search, so the fast tools are static where the system allows it.
link_static = get_option('static_tools') and host_machine.system() == 'linux' and get_option('b_sanitize') == 'none' and fmt.version().startswith('9.')
foreach name : ['c', 'cmark-gfm', 'cmark-gfm-extensions', 'icui18n', 'icuuc', 'md', 're2', 'sqlite3', 'stemmer', 'utf8proc', 'xxhash', 'yaml-cpp']
  link_static = link_static and compiler.find_library(name, static: true, required: false).found()
endforeach

cmark = []
foreach name : ['cmark-gfm-extensions', 'cmark-gfm']
  cmark += compiler.find_library(name, has_headers: 'cmark-gfm-core-extensions.h', static: link_static)
endforeach
icu = dependency('icu-i18n')
md = dependency('libmd', static: link_static)
re2 = dependency('re2', static: link_static)
sqlite = dependency('sqlite3', static: link_static)
stemmer = compiler.find_library('stemmer', has_headers: 'libstemmer.h', static: link_static)
utf8proc = dependency('libutf8proc', static: link_static)
xxhash = dependency('libxxhash', static: link_static)
yaml = dependency('yaml-cpp', static: link_static)
if link_static
  fmt = fmt.partial_dependency(compile_args: true, includes: true)
  # Telling a charset takes none of ICU's 30 MB of data, so that is left unlinked.
  icu = declare_dependency(
    dependencies: [compiler.find_library('icui18n', static: true), compiler.find_library('icuuc', static: true)],
    link_args: '-Wl,--wrap=icudt@0@_dat,--defsym=__wrap_icudt@0@_dat=0'.format(icu.version().split('.')[0]),
  )
endif

layers = {
  'base': [declare_dependency(compile_args: '-DREME_VERSION="@0@"'.format(meson.project_version())), icu, json, md, re2, sqlite, threads, utf8proc, xxhash, yaml],
  'config': [],
  'workspace': cmark,
  'text': [stemmer],
  'secrets': [],
  'grammar': [],
  'remarks': [],
  'statements': [],
  'dialog': [],
  'index': [],
  'vectors': [],
  'graph': [],
  'search': [],
  'agenda': [],
  'hosts': [],
  'recall': [],
  'hooks': [],
  'history': [git2],
  'notes': [],
  'model': [curl],
  'encoder': [dnnl, md, sentencepiece, utf8proc],
  'changes': [],
  'judge': [],
  'documents': [csv, gmime, gumbo, pugixml, zip, zstd],
  'capture': [],
  'saving': [],
  'import': [zip],
  'dream': [],
  'resource': [],
  'proactive': [],
  'study': [],
  'review': [],
  'forget': [],
  'sync': [],
  'jobs': [md],
  'server': [httplib],
}

# up_to['graph'] is that folder and all before it, so that a tool waits for no library that it cannot use.
libraries = []
up_to = {}
foreach name, packages : layers
  subdir(name)
  libraries += static_library(name, sources, include_directories: '.', dependencies: [fmt, packages], build_by_default: false)
  up_to += {name: declare_dependency(link_with: libraries, include_directories: '.', dependencies: fmt)}
endforeach

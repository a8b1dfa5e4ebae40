# One static library for each folder, in layers: a folder uses only those before it. A tool links just the objects that
# it calls, and the linker then drops each shared library that none of them needs.

csv = compiler.find_library('csv', has_headers: 'csv.h')
curl = dependency('libcurl')
dnnl = [compiler.find_library('dnnl', has_headers: 'dnnl.h'), compiler.find_library('gomp', required: false)]
fmt = dependency('fmt')
git2 = dependency('libgit2', version: '>= 1.5')
gumbo = dependency('gumbo')
httplib = dependency('cpp-httplib')
json = dependency('nlohmann_json')
sentencepiece = dependency('sentencepiece')
threads = dependency('threads')
uchardet = dependency('uchardet')
zip = dependency('libzip')
zstd = dependency('libzstd')

# Loading shared libraries takes longer than a search, so the fast tools are static where the system allows it.
link_static = get_option('static_tools') and get_option('b_sanitize') == 'none' and fmt.version().startswith('9.')
foreach name : ['c', 'cmark', 'md', 're2', 'sqlite3', 'stemmer', 'utf8proc', 'xxhash', 'yaml-cpp']
  link_static = link_static and compiler.find_library(name, static: true, required: false).found()
endforeach

cmark = dependency('libcmark', static: link_static)
md = dependency('libmd', static: link_static)
re2 = dependency('re2', static: link_static)
sqlite = dependency('sqlite3', static: link_static)
stemmer = compiler.find_library('stemmer', has_headers: 'libstemmer.h', static: link_static)
utf8proc = dependency('libutf8proc', static: link_static)
xxhash = dependency('libxxhash', static: link_static)
yaml = dependency('yaml-cpp', static: link_static)
if link_static
  fmt = fmt.partial_dependency(compile_args: true, includes: true)
endif

layers = {
  'base': [declare_dependency(compile_args: '-DREME_VERSION="@0@"'.format(meson.project_version())), json, md, re2, sqlite, threads, utf8proc, xxhash, yaml],
  'config': [],
  'workspace': [cmark],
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
  'documents': [csv, gumbo, uchardet, zstd],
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

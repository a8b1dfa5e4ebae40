"""Made-up secrets in their real formats, and harmless text that resembles them.

The secrets are put together when this is imported, so that no scanner finds one in the repository.
"""

import base64
import json
import random
import string
from typing import NamedTuple

HEX = "0123456789abcdef"
LOWER = string.ascii_lowercase
UPPER = string.ascii_uppercase + string.digits
ALNUM = string.ascii_letters + string.digits
BASE64 = ALNUM + "+/"
URLSAFE = ALNUM + "-_"

_random = random.Random(1)


class Secret(NamedTuple):
    """None of `parts` may outlive the redaction of `text`."""

    text: str
    parts: tuple[str, ...]


def noise(length, alphabet=ALNUM):
    return "".join(_random.choices(alphabet, k=length))


def holding(template, *parts):
    """Puts each part in place of one § of the template."""
    text = template
    for part in parts:
        text = text.replace("§", part, 1)
    return Secret(text, parts)


def key(prefix, length, alphabet=ALNUM, within="Use § for now."):
    """A key with nothing but its own form to give it away. A | in the prefix only parts it in this file."""
    body = noise(length, alphabet)
    return Secret(within.replace("§", prefix.replace("|", "") + body), (body[:12], body[-12:]))


def password(template):
    return holding(template, *(noise(10) + "7q" for _ in range(template.count("§"))))


def words(template):
    """Letters alone, which do not look random."""
    return holding(template, *(noise(9, LOWER) for _ in range(template.count("§"))))


def encoded(text):
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def block(template):
    return holding(template, *(noise(64, BASE64) for _ in range(template.count("§"))))


def armoured(kind, head=""):
    return block(f"-----BEGIN {kind}-----\n{head}§\n§\n-----END {kind}-----")


def in_json(secret):
    return Secret(json.dumps({"data": secret.text}), secret.parts)


def with_crlf(secret):
    return Secret(secret.text.replace("\n", "\r\n"), secret.parts)


PRIVATE = "PRIVATE" + " KEY"
PUTTY = (
    "PuTTY-User-" + "Key-File-3: ssh-ed25519\nEncryption: none\nComment: laptop\nPublic-Lines: 1\nAAAAC3Nz\n"
    "Private-Lines: 2\n§\n§\nPrivate-MAC: " + noise(64, HEX)
)
JWT_HEAD = encoded('{"alg":"HS256","typ":"JWT"}')

KEYS = {
    "OpenAI": key("sk|-", 48),
    "OpenAI project": key("sk|-proj-", 156, URLSAFE),
    "OpenAI service account": key("sk|-svcacct-", 156, URLSAFE),
    "OpenRouter": key("sk|-or-v1-", 64, HEX),
    "Anthropic": key("sk|-ant-api03-", 95, URLSAFE),
    "Anthropic OAuth": key("sk|-ant-oat01-", 95, URLSAFE),
    "DeepSeek": key("sk|-", 32, HEX),
    "DashScope in Chinese": key("sk|-", 32, HEX, "百炼用§就行。"),
    "DashScope plan": key("sk|-sp-", 32, HEX),
    "Moonshot": key("sk|-", 48, within="Moonshot takes `§`."),
    "Kimi": key("sk|-kimi-", 64),
    "xAI": key("xai|-", 80),
    "Groq": key("gsk|_", 52),
    "Google API": key("AI|zaSy", 33, URLSAFE),
    "Google access token": key("ya|29.", 120, URLSAFE),
    "Google refresh token": key("1/|/0g", 98, URLSAFE),
    "Google client secret": key("GOC|SPX-", 28, URLSAFE),
    "AWS id": key("AK|IA", 16, UPPER),
    "AWS temporary id": key("AS|IA", 16, UPPER),
    "AWS secret in credentials": key("", 40, BASE64, "[default]\naws_secret_access_key = §"),
    "AWS secret in JSON": key("", 40, BASE64, '{"SecretAccessKey": "§"}'),
    "AWS secret in a command": key("", 40, BASE64, "aws configure set aws_secret_access_key §"),
    "AWS secret in CSV": key("", 40, BASE64, f"AK{'IA'}{noise(16, UPPER)},§"),
    "AWS session token": key("", 200, BASE64, "AWS_SESSION_TOKEN=§"),
    "Alibaba Cloud id": key("LT|AI5t", 18),
    "Azure storage": key("", 86, BASE64, "AccountName=shop;AccountKey=§==;EndpointSuffix=example"),
    "Azure service bus": key("", 43, BASE64, "Endpoint=sb://bus.example/;SharedAccessKeyName=send;SharedAccessKey=§="),
    "Azure SQL": password("Server=tcp:db.example,1433;User ID=app;Password=§;Encrypt=True"),
    "Azure SAS": holding("https://blob.example/a?sv=2022-11-02&sp=r&sig=§%2B§%3D", noise(12), noise(30)),
    "Azure client secret": key("abc8|Q~", 34),
    "Azure subscription": key("", 32, HEX, "Ocp-Apim-Subscription-Key: §"),
    "GitHub": key("gh|p_", 36),
    "GitHub OAuth": key("gh|o_", 36),
    "GitHub app": key("gh|s_", 36),
    "GitHub fine-grained": key(f"github|_pat_{noise(22)}_", 59),
    "GitLab": key("gl|pat-", 20, URLSAFE),
    "GitLab runner": key("gl|rt-", 20, URLSAFE),
    "GitLab deploy": key("gl|dt-", 20, URLSAFE),
    "Slack bot": key("xo|xb-1234567890-1234567890123-", 24),
    "Slack browser": key("xo|xc-1234567890-1234567890123-", 64, HEX),
    "Slack app": key("xa|pp-1-A0123456789-1234567890123-", 64, HEX),
    "Slack webhook": key("https://hooks.|slack.com/services/T01234567/B01234567/", 24),
    "Stripe": key("sk|_live_", 99),
    "Stripe restricted": key("rk|_test_", 24),
    "Stripe webhook": key("wh|sec_", 32),
    "Twilio key": key("S|K", 32, HEX),
    "Twilio token": key("", 32, HEX, "TWILIO_AUTH_TOKEN=§"),
    "Twilio client": key("", 32, HEX, f'Client("AC{noise(32, HEX)}", "§")'),
    "SendGrid": key(f"S|G.{noise(22)}.", 43),
    "npm": key("np|m_", 36),
    "npmrc token": key("", 36, HEX, "//registry.example/:_authToken=§"),
    "npmrc login": key("", 28, within="//registry.example/:_auth=§"),
    "PyPI": key("py|pi-AgEIcHlwaS5vcmc", 150, URLSAFE),
    "Hugging Face": key("h|f_", 34, string.ascii_letters),
    "Docker Hub": key("dckr|_pat_", 27, URLSAFE),
    "docker auth": key("", 32, within='{"auths": {"registry.example": {"auth": "§"}}}'),
    "docker auth in JSON": in_json(key("", 32, within='{"auth": "§"}')),
    "Kubernetes pull secret": key("", 120, BASE64, "data:\n  .dockerconfigjson: §"),
    "JWT": holding(f"Send {JWT_HEAD}.§.§ along.", encoded('{"sub":"pat","exp":1790000000}'), noise(43, URLSAFE)),
    "bearer header": key("", 40, within='curl -H "Authorization: Bearer §" https://api.example'),
    "basic header": key("", 24, within="Authorization: Basic §"),
    "key header": key("", 32, HEX, "curl -H 'X-Api-Key: §' https://api.example"),
    "key after an escaped newline": in_json(key("gh|p_", 36, within="Use this:\n§")),
    "key in an encoded URL": key("gh|p_", 36, within="https://app.example/?next=%2Fa%3Ft%3D§"),
    "netrc line": words("machine api.example login pat password §"),
    "netrc block": password("machine api.example\n  login pat\n  password §"),
    "netrc default": password("default login pat password §"),
}

PRIVATE_KEYS = {
    "PKCS 8": armoured(PRIVATE),
    "PKCS 8 encrypted": armoured(f"ENCRYPTED {PRIVATE}"),
    "RSA with headers": armoured(f"RSA {PRIVATE}", "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00FF\n\n"),
    "EC with CRLF": with_crlf(armoured(f"EC {PRIVATE}")),
    "OpenSSH": armoured(f"OPENSSH {PRIVATE}"),
    "PGP": armoured(f"PGP {PRIVATE} BLOCK", "\n"),
    "SSH2": block(f"---- BEGIN SSH2 ENCRYPTED {PRIVATE} ----\n§\n---- END SSH2 ENCRYPTED {PRIVATE} ----"),
    "PuTTY": block(PUTTY),
    "PEM in JSON": in_json(armoured(PRIVATE)),
    "OpenSSH in JSON": in_json(armoured(f"OPENSSH {PRIVATE}")),
    "PGP in JSON": in_json(armoured(f"PGP {PRIVATE} BLOCK", "\n")),
    "PuTTY in JSON": in_json(block(PUTTY)),
    "kubeconfig": key("", 200, BASE64, "user:\n  client-key-data: §"),
    "WireGuard": key("", 43, BASE64, "[Interface]\nPrivateKey = §="),
    "age": key("AGE-SECRET|-KEY-1", 58, UPPER),
}

URLS = {
    "Postgres URL": password("postgres://app:§@db.example:5432/app"),
    "MongoDB URL": words("mongodb+srv://app:§@db.example/app?w=majority"),
    "Redis URL with no user": password("redis://:§@cache.example:6379/0"),
    "percent-encoded password": password("amqp://app:§%40%2F§@queue.example"),
    "password with an at sign": password("mysql://app:§@§@db.example/app"),
    "password with a slash": password("postgres://app:§/§@db.example/app"),
    "address as user": password("smtp://pat@example.org:§@mail.example:587"),
    "token as password": password("git clone https://oauth2:§@git.example/shop.git"),
    "token as user": key("", 40, HEX, "git clone https://§@git.example/shop.git"),
    "token as user with a dummy password": key("", 40, HEX, "https://§:x-oauth-basic@git.example/shop.git"),
    "JDBC password": words("jdbc:postgresql://db.example/app?user=app&password=§&ssl=true"),
    "query token": key("", 32, within="https://api.example/me?access_token=§&page=2"),
    "query API key": key("", 32, HEX, "https://api.example/me?page=2&apikey=§"),
    "query key": key("", 32, HEX, "https://api.example/me?key=§"),
    "query signature": key("", 64, HEX, "https://files.example/a?X-Amz-Expires=60&X-Amz-Signature=§"),
    "curl user": password("curl -u pat:§ https://api.example"),
}

ENV_LINES = {
    "env plain": words("DB_PASSWORD=§"),
    "env double quotes": words('DB_PASSWORD="§ §"'),
    "env single quotes": words("DB_PASSWORD='§ §'"),
    "env escaped quote": words('DB_PASSWORD="§\\"§"'),
    "env export": words("export SMTP_PASS=§"),
    "env spaces": words("JWT_SECRET = §"),
    "env comment": password("API_TOKEN=§ # rotate in May"),
    "env commented out": password("# DB_PASSWORD=§;§"),
    "env CRLF": with_crlf(password("PORT=80\nDB_PASSWORD=§\nAPI_TOKEN=§\nDEBUG=1")),
    "env indented": password("Set this:\n    DB_PASSWORD=§&§"),
    "env lines in a row": password("DB_PASSWORD=§&§\nMQ_PASSWORD=§&§\nAPP_SECRET=§;§"),
    "env punctuation": password("SECRET_KEY=django-insecure-§)§&§"),
    "env quoted brackets": words("DB_PASSWORD='§(§'"),
    "env quoted dollar": password("DB_PASSWORD='$§'"),
    "env quoted dots": words('DB_PASSWORD="§.§"'),
    "env lower case": password("db_password=§"),
    "env any key": key("", 32, HEX, "MAILER_KEY=§"),
    "env any key indented": key("", 32, HEX, "Set this:\n\texport MAILER_KEY='§'"),
    "env Laravel key": key("", 43, BASE64, "APP_KEY=base64:§="),
    "env passphrase": words("GPG_PASSPHRASE=§ § §"),
    "env in JSON": in_json(password('PORT=80\nDB_PASSWORD="§"\nAPI_TOKEN=§\n')),
    "env before a command": words("PGPASSWORD=§ psql -h db.example"),
    "env in docker run": password("docker run -e MYSQL_PWD=§ mysql"),
    "env in a compose list": key("", 32, HEX, "environment:\n  - MAILER_KEY=§"),
    "env in a compose map": key("", 32, HEX, "environment:\n  MAILER_KEY: §"),
    "env in PowerShell": password('$env:API_TOKEN = "§"'),
    "env in Python": password('os.environ["API_TOKEN"] = "§"'),
}

PASSWORDS = {
    "password in YAML": password("db:\n  password: §"),
    "password in XML": password("<password>§</password>"),
    "password with a type": password('password: str = "§"'),
    "password in a sentence": password("The password for staging is §."),
    "password in Chinese": password("数据库密码是§，别外传"),
    "passphrase in JSON": words('{"passphrase": "§ § §"}'),
    "passphrase in a sentence": words('The passphrase is "§ § §".'),
    "passphrase in single quotes": words("My password for the vault is '§ § §'."),
    "passphrase in curly quotes": words("The wifi password is “§ § §”."),
    "passphrase after a colon": words("Passphrase: “§ § §”"),
    "passphrase as an option": words('gpg --passphrase "§ § §" -d notes.gpg'),
}

SPANS = {
    "private inline": words("Leave is for <private>§ §</private> in June."),
    "private over lines": words("Leave is for <private>§\n\n- §\n</private> in June."),
    "private in mixed case": words("Leave is for <Private>§</PRIVATE> in June."),
    "private twice": words("Ask <private>§</private> and <private>§</private>."),
    "private in JSON": in_json(words("<private>\n§\n</private>")),
}

# Each of these takes the rest of its message or note with it.
UNCLOSED = {
    "private unclosed": words("Leave is for <private>§\n§"),
    "private unclosed at the start": words("<private> §\n§"),
    "private unclosed and indented": words("Leave:\n  <PRIVATE> §\n§"),
    "private unclosed at a line's end": words("Leave is for <private>\n§"),
    "PEM cut short": block(f"-----BEGIN RSA {PRIVATE}-----\n§\n§"),
    "PuTTY cut short": block(PUTTY.partition("\nPrivate-MAC")[0]),
}

IN_PLACES = {
    name: holding(template, noise(4, LOWER) + "7" + noise(length - 7) + "Q3")
    for name, length, template in [
        ("docker login", 14, "docker login -u ops -p § registry.example"),
        ("redis-cli", 14, "redis-cli -h cache.example -a § ping"),
        ("keytool", 14, "keytool -list -keystore app.jks -storepass §"),
        ("openssl", 14, "openssl pkcs12 -in app.p12 -passin pass:§"),
        ("kubectl literal", 14, "kubectl create secret generic app --from-literal=smtp=§"),
        ("cookie header", 20, "Cookie: theme=dark; session=§"),
        ("MySQL user", 12, "CREATE USER 'app'@'%' IDENTIFIED BY '§';"),
        ("Postgres role", 12, "ALTER ROLE app WITH PASSWORD '§';"),
        ("Go DSN", 12, "app:§@tcp(db.example:3306)/shop"),
        ("pgpass", 12, "db.example:5432:*:app:§"),
        ("name and value", 12, "env:\n  - name: DB_PASSWORD\n    value: §"),
        ("Kubernetes secret", 16, "kind: Secret\nstringData:\n  smtp: §"),
        ("login call", 12, "server.login('bot@example.org', '§')"),
        ("Russian", 12, "пароль от админки: §"),
        ("German", 12, "Das Passwort für den Server lautet §, probier es."),
        ("Japanese", 12, "パスワードは§です。"),
        ("before its label", 12, "use § as the pasword for the test box"),
        ("beside a vendor", 32, "Mistral: §"),
        ("after a dot", 16, f"ZHIPU_API_KEY={noise(32, HEX)}.§"),
    ]
} | {
    "card": holding("Book it with § please.", "4539 1488 " + "0343 6467"),
    "PIN": holding("My PIN is §.", "83920571"),
    "passphrase with a digit": holding("My passphrase is §.", "K7copper heron lantern orchard"),
    "social security number": holding("My SSN is §.", "219-48-7316"),
    "plain passphrase": holding("The passphrase is §.", "copper otter lantern meadow"),
    "recovery words": holding(
        "Seed: §", "acid jungle inmate cereal oyster saddle noble wrist raccoon coral zebra kitten"
    ),
}

SECRETS = KEYS | PRIVATE_KEYS | URLS | ENV_LINES | PASSWORDS | IN_PLACES | SPANS | UNCLOSED

COMMIT, SHA256, UUID = noise(40, HEX), noise(64, HEX), "123e4567-e89b-42d3-a456-426614174000"

HARMLESS = {
    "a standard": "The token is ERC-20, and password hashing is argon2id.",
    "a type": "function sign(privateKey: Uint8Array) {}",
    "ports": "docker run -p 8080:80 nginx && redis-cli -p 6380 ping && mkdir -p build/release2024",
    "talk of a flag": "docker login takes the -p flag, and redis-cli the -a option.",
    "talk in German": "Das Passwort ist abgelaufen.",
    "a number with no check digit": "Order 4539 1488 0343 6468 never shipped.",
    "a test card": "Try 4242 4242 4242 4242 in the sandbox.",
    "a reference in Kubernetes": "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: pg",
    "an id beside a vendor": f"Datadog trace {SHA256[:32]} shows the slow query.",
    "a pin on a board": "The LED is on pin 13.",
    "commit": f"Fixed in {COMMIT}, or {COMMIT[:7]} for short.",
    "commit about tokens": f"{COMMIT[:10]} Refresh the token before it expires",
    "commit in env": f"GIT_COMMIT={COMMIT}",
    "commit in a URL": f"https://git.example/shop/commit/{COMMIT}?ref={COMMIT}",
    "pinned action": f"uses: actions/checkout@{COMMIT}",
    "pinned requirement": f"git+https://git.example/shop.git@{COMMIT}",
    "sha256sum": f"{SHA256}  secret.tar.gz",
    "pip hash": f"--hash=sha256:{SHA256}",
    "npm integrity": f'"integrity": "sha512-{noise(86, BASE64)}=="',
    "cache key": f"CACHE_KEY={SHA256}",
    "image digest": f"docker pull registry.example:5000/shop:1.2@sha256:{SHA256}",
    "image digest in a URL": f"uses: docker://alpine:3.19@sha256:{SHA256}",
    "UUID": f"Request {UUID} failed, as did {UUID.upper()}.",
    "UUID in env": f"TENANT_ID={UUID}",
    "UUID as a map's key": f'{{"key": "{UUID}"}}',
    "SSH public key": f"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI{noise(43, BASE64)} pat@laptop",
    "security key's public key": f"sk-ssh-ed25519@openssh.com AAAAGnNr{noise(60, BASE64)}",
    "SSH fingerprint": f"The key fingerprint is SHA256:{noise(43, BASE64)}",
    "PEM public key": armoured("PUBLIC KEY").text,
    "PGP public key": armoured("PGP PUBLIC KEY BLOCK", "\n").text,
    "certificate": armoured("CERTIFICATE").text,
    "WireGuard public key": f"PublicKey = {noise(43, BASE64)}=",
    "public key in env": f"VAPID_PUBLIC_KEY={noise(87, URLSAFE)}",
    "URL with a port": "http://app.example:8080/health and http://[2001:db8::1]:8080/@me",
    "URL with a user": "ssh://git@git.example:2222/shop.git and postgres://app@db.example:5432/app",
    "URL with a long user": "https://the-platform-engineering-team@git.example/shop",
    "URL with a port and an at sign": "http://app.example:5173/@vite/client and http://app.example:80?to=a@example.org",
    "URL beside an address": '{"url":"http://app.example:3000","owner":"pat@example.org"}',
    "URL with variables": "postgres://$DB_USER:$DB_PASSWORD@db.example and redis://:${PASSWORD}@cache.example",
    "URL with a plain query": "https://app.example/?sort=key&key=name&code=404",
    "Python lookup": 'API_KEY = os.environ["API_KEY"]\ntoken = request.headers.get("Authorization")',
    "Python signature": "def login(user: str, password: str, token: str | None = None) -> Token:",
    "Python arguments": "connect(password=password, api_key=settings.API_KEY, max_tokens=4096)",
    "Python settings": 'app.config.update(\n    SECRET_KEY=settings.SECRET_KEY,\n    DB_PASSWORD=os.getenv("PW")\n)',
    "Python constants": 'ACCESS_TOKEN = "access_token"\nAPI_KEY = DEFAULT_API_KEY',
    "Python prompt": 'password = getpass("Password: ") or read("fallback")',
    "Python format": 'url = f"postgres://{user}:{password}@{host}/app"',
    "Python call": "secret = base64.b64decode(blob)\ntoken = oauth2.access_token",
    "Python PEM test": f'if pem.startswith("-----BEGIN {PRIVATE}-----"):\n    load(pem)',
    "JS lookup": "const token = process.env.GITHUB_TOKEN!;\nconst { password } = req.body;",
    "JS types": "interface Login { password: string; apiKey?: string; token: Token | null }",
    "JS header": "headers: { Authorization: `Bearer ${token}` }",
    "JS concatenation": 'console.log("token: " + token.kind + "!");',
    "JS field": "const token = this.#token;\nif (password === confirm) submit();",
    "JS constant": 'const STORAGE_KEY = "user-preferences-storage";',
    "JS labels": '{"password": "Password", "auth": "required"}',
    "Go lookup": 'token := os.Getenv("TOKEN")\nkey, err := x509.ParsePKCS8PrivateKey(der)',
    "Go struct": 'type Login struct {\n\tPassword string `json:"password"`\n}',
    "Go format": 'fmt.Sprintf("postgres://%s:%s@%s password=%v", user, password, host, password)',
    "Rust fields": "struct Login<'a> { password: &'a str, token: Option<String>, secret: [u8; 32] }",
    "Rust paths": "let token = Token::Utf8String(text);\nlet secret = x25519::StaticSecret::random();",
    "C++ statements": "const auto token = *cursor++;\nstd::string password = read_line(in);",
    "C++ members": "private:\n    Token token = lexer_->next_utf8();\n    std::map<Key, Secret> secrets_;",
    "YAML references": "token: ${{ secrets.GITHUB_TOKEN }}\npassword: '{{ vault_password }}'\nid-token: write",
    "YAML secret reference": "secretKeyRef:\n  name: db-login\n  key: password",
    "shell variables": 'export API_TOKEN="$1"\nDB_PASSWORD=$(pass show db)\nPGPASSWORD=$DB_PASSWORD psql',
    "shell options": 'curl -u "$USER:$TOKEN" https://api.example\nlogin --password "$PASSWORD" --password-stdin',
    "shell directories": "PWD=/srv/shop2\nOLDPWD=/srv/shop1",
    "env without values": "API_KEY=\nDB_PASSWORD=\nPORT=8080",
    "env settings": "MAX_TOKENS=4096\nRENDER_PASS=2\nUSE_SECRET=true\nPASSWORD_FILE=/run/secrets/db",
    "talk of passwords": "The password is required on a machine whose password policy is strict.",
    "talk of the tag": "Wrap it in `<private>` tags; Doxygen skips the <private> section.",
    "words like prefixes": "Try sk-learn-compatible-estimators, task-management-system and npm_config_registry.",
}

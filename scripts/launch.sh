# What the launchers share. Source it from bash; it only defines things.

INGOT_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The flags for full speed, bar --add-modules jdk.incubator.vector, which makes the JVM print a warning.
INGOT_JVM_FLAGS=(
  --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
  --add-opens java.base/java.nio=ALL-UNNAMED
  --enable-native-access=ALL-UNNAMED
  --sun-misc-unsafe-memory-access=allow
  -XX:Tier3BackEdgeThreshold=2000
)

die() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Whether the folder $1 holds a JDK of version 25 or later.
is_jdk_25() {
  [[ -x $1/bin/javac && -r $1/release ]] || return 1
  [[ $(<"$1/release") =~ JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 25))
}

# Exports JAVA_HOME as the first JDK 25 among JAVA_HOME, the PATH and the usual folders; fails if there is none.
find_jdk() {
  local homes=("${JAVA_HOME:-}") java home
  while IFS= read -r java; do
    java=$(readlink -f "$java" 2>/dev/null) && homes+=("${java%/bin/java}")
  done < <(type -aP java)
  homes+=(
    /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk*
    {,~}/Library/Java/JavaVirtualMachines/*/Contents/Home
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home
    ~/.sdkman/candidates/java/* ~/.jdks/* ~/.asdf/installs/java/* ~/.local/share/mise/installs/java/*
  )
  for home in "${homes[@]}"; do
    if is_jdk_25 "$home"; then
      export JAVA_HOME=$home
      return 0
    fi
  done
  return 1
}

require_jdk() {
  find_jdk || die \
    "Ingot needs a JDK 25 or later, and there is none in JAVA_HOME, on the PATH or in the usual folders." \
    "Get one in any of these ways, or set JAVA_HOME to one that you have:" \
    "  Debian, Ubuntu   sudo apt-get install openjdk-25-jdk-headless" \
    "  macOS            brew install --cask temurin@25" \
    "  elsewhere        https://adoptium.net/temurin/releases/?version=25"
}

# build_if_stale MODULE JAR: packages MODULE when JAR, a path from the root, is missing or older than a source.
build_if_stale() {
  local module=$1 jar=$INGOT_ROOT/$2
  # Folders count too, since that is where a deleted file shows.
  if [[ -f $jar && -z $(find "$INGOT_ROOT"/pom.xml "$INGOT_ROOT"/*/pom.xml "$INGOT_ROOT"/*/src/main -newer "$jar") ]]; then
    return 0
  fi
  command -v mvn >/dev/null || die "Building Ingot needs Maven 3.8 or later: https://maven.apache.org/install.html"
  echo "Building $2 ..." >&2
  local log
  log=$(cd "$INGOT_ROOT" && mvn --batch-mode --quiet -Dmaven.test.skip --projects "$module" --also-make package 2>&1 </dev/null) ||
    die "$log" "The build failed."
  touch "$jar"
}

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

# alone COMMAND...: runs a command while no other launcher of this checkout does, where there is flock to see to it.
alone() {
  (
    if command -v flock >/dev/null; then flock 9 || true; fi
    "$@" 9<&-
  ) 9<"$INGOT_ROOT/pom.xml"
}

# Whether the file $1 is there and no source is newer. Folders count too, since that is where a deleted file shows.
is_fresh() {
  [[ -f $1 && -z $(find "$INGOT_ROOT"/pom.xml "$INGOT_ROOT"/*/pom.xml "$INGOT_ROOT"/*/src/main -newer "$1") ]]
}

# build_if_stale MODULE JAR: packages MODULE when JAR, a path from the root, is missing or older than a source.
build_if_stale() {
  is_fresh "$INGOT_ROOT/$2" || alone build "$@" || exit
}

build() {
  local module=$1 jar=$INGOT_ROOT/$2 log
  # Another launcher may have built it while this one waited.
  is_fresh "$jar" && return
  command -v mvn >/dev/null || die "Building Ingot needs Maven 3.8 or later: https://maven.apache.org/install.html"
  echo "Building $2 ..." >&2
  log=$(cd "$INGOT_ROOT" && mvn --batch-mode --quiet -Dmaven.test.skip --projects "$module" --also-make package 2>&1 </dev/null) ||
    die "$log" "The build failed."
  touch "$jar"
}

maven() {
  mvn --batch-mode --quiet --file "$INGOT_ROOT/pom.xml" "$@" >&2 </dev/null
}

# test_class_path MODULE: compiles the module's tests, and prints the class path that they run with.
test_class_path() {
  local target=$INGOT_ROOT/$1/target
  maven --projects "$1" --also-make test-compile dependency:build-classpath -Dmdep.outputFile="$target/test-class-path" &&
    echo "$target/test-classes:$target/classes:$(<"$target/test-class-path")"
}

# Whether the file $1 is there and has the very time of the jar $2, which is how a cache says what it was made from.
is_made_from() {
  [[ -e $1 && ! $1 -nt $2 && ! $1 -ot $2 ]]
}

# use_aot_cache JAR: adds the JDK's ahead-of-time cache for JAR to INGOT_JVM_FLAGS, and first makes it if need be.
# Ingot runs without one when it cannot be made, and the JVM passes over one that does not suit it.
use_aot_cache() {
  # The JVM refuses to start with two caches, and agents change the classes.
  local foreign='-Xshare|SharedArchive|ArchiveClasses|-XX:[+-]?AOT|agent'
  [[ "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" =~ $foreign ]] && return
  local jar=$INGOT_ROOT/$1 cache
  [[ $(<"$JAVA_HOME/release") =~ JAVA_VERSION=\"([0-9.]+) ]]
  cache=${jar%.jar}${JAVA_HOME//[^A-Za-z0-9]/-}-${BASH_REMATCH[1]}.aot
  if ! is_made_from "$cache" "$jar" && [[ -w ${jar%/*} ]]; then
    alone make_aot_cache "$cache" "$jar" || true
  fi
  if is_made_from "$cache" "$jar" && [[ -s $cache ]]; then
    INGOT_JVM_FLAGS+=("-XX:AOTCache=$cache" "-Xlog:aot*=off,cds*=off")
  fi
}

# A failure leaves an empty cache, so that not every start tries again.
make_aot_cache() {
  local cache=$1 jar=$2
  is_made_from "$cache" "$jar" && return
  scratch=$(mktemp -d "$cache.XXXXXX" 2>/dev/null) || return
  trap 'rm -rf "$scratch"' EXIT
  echo "Making the start-up cache ..." >&2
  touch -r "$jar" "$scratch/time"
  # The cache cannot hold the classes of an incubator module, so the training takes the portable kernels. Its
  # branch counts would mislead the JIT, and are left out.
  (cd "$scratch" && "$JAVA_HOME/bin/java" "${INGOT_JVM_FLAGS[@]}" -XX:AOTCacheOutput=cache -Dingot.simd.bits=0 \
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining -jar "$jar" -f "$INGOT_ROOT/scripts/training.sql") \
    >"${jar%.jar}-aot.log" 2>&1 </dev/null || : >"$scratch/cache"
  touch -r "$scratch/time" "$scratch/cache" && mv -f "$scratch/cache" "$cache"
}

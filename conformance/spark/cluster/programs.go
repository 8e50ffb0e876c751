package cluster

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Installed is the folder that the start script fills.
func Installed(script string) string {
	text, _ := os.ReadFile(script) // Start has run it
	version := strings.TrimPrefix(regexp.MustCompile(`version=.*`).FindString(string(text)), "version=")
	cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), os.Getenv("HOME")+"/.cache") + "/forebay"
	return cmp.Or(os.Getenv("FOREBAY_CACHE"), cache) + "/spark-" + version
}

// Program makes a command of a program that the script installed with pyspark. It listens on loopback.
func Program(script, name string, args ...string) *exec.Cmd {
	bin := filepath.Join(Installed(script), "venv", "bin")
	command := exec.Command(filepath.Join(bin, name), args...)
	command.Env = append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"), "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=127.0.0.1")
	return command
}

// SubmitFunction defines spark-submit for bash: the installed one, small and on loopback.
func SubmitFunction(script string) string {
	return `spark-submit() {
  PATH='` + filepath.Join(Installed(script), "venv", "bin") + `':$PATH SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1 \
    command spark-submit --master 'local[1]' --conf spark.ui.enabled=false --conf spark.sql.shuffle.partitions=2 "$@"
}`
}

# shellcheck shell=bash
# A private PostgreSQL for tests and benchmarks, which find it through the environment.

start_postgres() {
    WITCHSPACE_TEST_POSTGRES_FOLDER=$(mktemp -d)
    WITCHSPACE_TEST_POSTGRES=$(deploy/postgres.sh start "$WITCHSPACE_TEST_POSTGRES_FOLDER")
    export WITCHSPACE_TEST_POSTGRES WITCHSPACE_TEST_POSTGRES_FOLDER
}

stop_postgres() {
    deploy/postgres.sh crash "$WITCHSPACE_TEST_POSTGRES_FOLDER" || true
    rm -rf "$WITCHSPACE_TEST_POSTGRES_FOLDER"
}

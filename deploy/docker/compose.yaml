services:
  witchspace:
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    # Other settings go in /data/witchspace.ini.
    environment:
      - WITCHSPACE_PASSWORD
      - WITCHSPACE_WEBHOOK
    ports:
      - "19840:19840/udp"
      - "19840:19840/tcp"
    volumes:
      - data:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  # It runs only if asked for: docker compose --profile directory up -d directory
  directory:
    profiles: [directory]
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    entrypoint: [witchspace-directory, --relay]
    # Docker's port mapping would hide the addresses and ports that introductions depend on.
    network_mode: host
    healthcheck:
      disable: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  data:

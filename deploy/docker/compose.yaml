services:
  witchspace:
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    # Other settings go in /data/witchspace.ini.
    environment:
      - WITCHSPACE_PASSWORD
    ports:
      - "19840:19840/udp"
    volumes:
      - data:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  data:

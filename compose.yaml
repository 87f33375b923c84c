services:
  wergild:
    build: .
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    # Long enough to finish the work in hand.
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    logging:
      driver: local

volumes:
  data:

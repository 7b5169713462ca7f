      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install kgtool
        env:
          # Where pip finds kgtool, as git+https://HOST/OWNER/REPOSITORY@COMMIT or a ./path.
          # Never its bare name: a package of that name on an index is not this tool.
          KGTOOL_SOURCE: {{source}}
        run: |
          if [ -z "$KGTOOL_SOURCE" ]; then
            echo "::error::Set KGTOOL_SOURCE in this workflow's file to where kgtool is kept."
            exit 1
          fi
          python -m pip install "$KGTOOL_SOURCE"
